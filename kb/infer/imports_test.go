package infer_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

func TestEvaluatorLinksNoMethodOrFileFormat(t *testing.T) {
	output, err := exec.Command("go", "list", "-deps", "idss/kb/infer", "idss/kb/check").Output()
	if err != nil {
		t.Fatalf("go list -deps: %v", err)
	}
	dependencies := strings.Fields(string(output))
	if !slices.Contains(dependencies, "idss/kb/value") {
		t.Fatalf("go list -deps = %q, expected it to include idss/kb/value", dependencies)
	}
	for _, forbidden := range []string{"idss/kb/method", "idss/kb/data", "idss/kb/jobspec", "idss/consult", "sqlite", "excelize"} {
		if i := slices.IndexFunc(dependencies, func(path string) bool { return strings.Contains(path, forbidden) }); i >= 0 {
			t.Errorf("go list -deps includes %s, expected no package that matches %q", dependencies[i], forbidden)
		}
	}
}
