package load

import (
	"strings"
	"testing"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/syntax"
)

// drawJob is a job whose only parameter is a formula.
type drawJob struct{ mean *formula.Node }

func (j *drawJob) Dependencies() []*formula.Node { return []*formula.Node{j.mean} }

func parseDrawJob(c JobContext, node *syntax.Node) kb.Job {
	known := []string{"mean"}
	c.CheckKeys(node, "a draw", known)
	mean := c.ParseFormula(c.RequireKey(node, "a draw", "mean", known), c.Fact.Type)
	if mean == nil {
		return nil
	}
	return &drawJob{mean}
}

func TestRegisterJobKey(t *testing.T) {
	savedJobKeys, savedFactKeys := jobKeys, factKeys
	t.Cleanup(func() {
		jobKeys, factKeys = savedJobKeys, savedFactKeys
		delete(jobParsers, "draw")
	})
	RegisterJobKey("draw", parseDrawJob)
	loadFact := func(keys string) (*kb.Base, error) {
		source := "goals = ['x']\nfacts.y.type = 'number'\nfacts.x = { type = 'number', " + keys + " }"
		return Load(kb.SourceRoot{FS: kb.NewMemoryFS(map[string][]byte{"base.toml": []byte(source)}), MainFile: "base.toml"})
	}

	base, err := loadFact("draw.mean = 'y'")
	if err != nil {
		t.Fatal(err)
	}
	goal := base.Goals[0]
	job, _ := goal.Job.(*drawJob)
	if job == nil || goal.IsAsked || kb.GetReferencedFact(job.mean) != base.Root.LookupFact("y") {
		t.Errorf("Load(draw.mean = 'y') has Job = %v and IsAsked = %t, expected an unasked drawJob that reads y", goal.Job, goal.IsAsked)
	}

	for keys, expected := range map[string]string{
		"draw = {}":                     `a draw needs "mean"`,
		"drew.mean = 1":                 `did you mean "draw"?`,
		"draw.mean = 'z'":               `unknown name "z"`,
		"draw.mean = 'x'":               "a dependency cycle",
		"draw.mean = 1, default = 1":    `both "default" and "draw"`,
		"draw.mean = 1, from = 'a.csv'": `both "from" and "draw"`,
	} {
		if _, err := loadFact(keys); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Load(%s) error = %v, expected %q", keys, err, expected)
		}
	}
}
