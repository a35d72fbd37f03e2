package learn

import (
	"path/filepath"
	"testing"

	"idss/kb/jobspec"
	"idss/kb/method/model"
)

// FuzzLearn checks that every trainable file produces a base that loads and finds its stored
// model.
func FuzzLearn(f *testing.F) {
	f.Add("a,b,y\n1,x,p\n2,z,q\n3,x,p\n?,z,q\n", false)
	f.Add("a;b;y\n1,5;yes;2\n2,5;no;3,5\nNA;no;7\n", true)
	f.Add("day,年 龄,y\n2026-01-02,5%,true\n31/01/2026,500万,false\n,1e-9,true\n", false)
	f.Add("\"a|b\",if,y\n\"it's\",<0,=1\n1..2,-,not(a)\n", true)
	f.Fuzz(func(t *testing.T, text string, stored bool) {
		dir := t.TempDir()
		request := Request{File: writeFile(t, filepath.Join(dir, "past.csv"), text), Target: "y", Method: model.Tree, Output: filepath.Join(dir, "mine.toml")}
		if stored {
			request.Method = model.BAM
		}
		plan, err := NewTrainingPlan(t.Context(), request)
		if err != nil {
			return
		}
		if err := plan.Config.Settings()[1].Set("0"); err != nil { // held_out, so that two rows are enough
			t.Fatal(err)
		}
		training, err := model.Train(plan.Config, plan.Data)
		if err != nil {
			return
		}
		trainAndSave(t, plan, training)
		if base := openProgram(t, request.Output, request.CacheDirectory).Base; stored && jobspec.ListModels(base)[0].Cache.Get() == nil {
			t.Error("Cache.Get() = nil, expected the stored model")
		}
	})
}
