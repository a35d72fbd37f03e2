package learn

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/kb/jobspec"
	"idss/kb/method/model"
)

func readDirectory(t *testing.T, directory string) map[string]string {
	entries, err := os.ReadDir(directory)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(directory, entry.Name()))
		files[entry.Name()] = string(content)
	}
	return files
}

// newPatientRequest returns a request for a private file of simulated rows, which has an ID column.
func newPatientRequest(t *testing.T, method model.Method, target string) Request {
	content := "patient;dose;outcome\n"
	for i := range 60 {
		content += fmt.Sprintf("SECRET%d;%d,1234567890123457;%s\n", i, i%7, []string{"=well", "ill"}[i%7/4])
	}
	file := writeFile(t, filepath.Join(t.TempDir(), "patients.txt"), content)
	return Request{File: file, Target: target, Method: method, Output: filepath.Join(t.TempDir(), "triage.toml")}
}

func TestSavedFilesHoldOnlyUsedColumnsAndArePrivate(t *testing.T) {
	for _, method := range []model.Method{model.Backprop, model.Competitive} { // the second uses one column
		request := newPatientRequest(t, method, "outcome")
		learnBase(t, request)
		if jobspec.ListModels(openProgram(t, request.Output, request.CacheDirectory).Base)[0].Cache.Get() == nil {
			t.Errorf("%s: Cache.Get() = nil, expected the model that Save stored", method)
		}
		directory := filepath.Dir(request.Output)
		for name, content := range readDirectory(t, directory) {
			if strings.Contains(content, "SECRET") {
				t.Errorf("%s: %s = %q, expected no value of the column patient", method, name, content)
			}
			if info, _ := os.Stat(filepath.Join(directory, name)); info.Mode() != 0o600 {
				t.Errorf("%s: mode of %s = %v, expected 0600", method, name, info.Mode())
			}
		}
	}
}

func TestFailedSaveKeepsOldFiles(t *testing.T) {
	request := newPatientRequest(t, model.Backprop, "outcome")
	learnBase(t, request)
	directory := filepath.Dir(request.Output)
	expected := readDirectory(t, directory)
	request.Force = true
	request.Target = "dose"
	plan, err := NewTrainingPlan(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	training, err := model.Train(plan.Config, plan.Data)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := plan.Save(ctx, training); !errors.Is(err, context.Canceled) {
		t.Errorf("Save with a cancelled context = %v, expected %v", err, context.Canceled)
	}
	if actual := readDirectory(t, directory); !maps.Equal(actual, expected) {
		t.Errorf("after Save, the directory = %q, expected %q", actual, expected)
	}
}
