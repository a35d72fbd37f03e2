package knowledge_test

import (
	"os"
	"path/filepath"
	"testing"

	"idss/consult/datafile"
	"idss/consult/session"
)

// The expected limits are from an independent bootstrap that refits by a grid search. The
// tolerances allow for the Monte Carlo error of 1,000 replicates.
func TestFisheryIntervalMatchesReference(t *testing.T) {
	for _, c := range []struct {
		file                    string
		lower, upper, tolerance float64
	}{{"albacore.csv", 14.2, 21.25, 0.6}, {"hake.csv", 243.5, 279.5, 2}} {
		sess := startSessionWithFile(t, "fishery", "years", getReferencePath(t, c.file))
		assertNear(t, sess, "msy_lower", c.lower, c.tolerance)
		assertNear(t, sess, "msy_upper", c.upper, c.tolerance)
	}
}

func writeCatchFile(t *testing.T, catchHeader string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "years.csv")
	if err := os.WriteFile(path, []byte("year,"+catchHeader+",cpue\n2001,5,2\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestQuotaFollowsUnitOfNewFile(t *testing.T) {
	for header, expected := range map[string]string{"catch (t)": "80000", "catch (万吨)": "8", "catch (boxes)": "", "catch": ""} {
		sess := startSessionWithFile(t, "fishery", "years", writeCatchFile(t, "catch (万吨)"))
		if validationErr := sess.SetFromFlag("quota", "8"); validationErr != nil {
			t.Fatal(validationErr)
		}
		if _, err := session.AnswerWithFile(t.Context(), sess, "years", datafile.File{Path: writeCatchFile(t, header)}); err != nil {
			t.Fatal(err)
		}
		quota, _ := sess.FindFact("quota")
		actual := ""
		if !quota.Answer().IsZero() {
			actual = quota.Fact.Type.Format(quota.Answer())
		}
		if actual != expected {
			t.Errorf("a quota of 8 万吨 after a file with %q = %q, expected %q", header, actual, expected)
		}
	}
}
