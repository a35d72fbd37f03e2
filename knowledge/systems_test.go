package knowledge_test

import (
	"database/sql"
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/kb/value"
	"idss/knowledge"
)

// startSessionWithFile starts a session of the bundled base, and answers fact with the file at path.
func startSessionWithFile(t *testing.T, base, fact, path string) *session.Session {
	t.Helper()
	program, err := session.Library{Bundled: knowledge.Files}.OpenOrigin(base)
	if err != nil {
		t.Fatal(err)
	}
	sess := session.New(program, session.Unattended)
	if _, err := session.AnswerWithFile(t.Context(), sess, fact, datafile.File{Path: path}); err != nil {
		t.Fatal(err)
	}
	if err := sess.Err(); err != nil {
		t.Fatal(err)
	}
	return sess
}

func evaluateFact(t *testing.T, sess *session.Session, path string) (value.Type, value.Value) {
	t.Helper()
	ref, validationErr := sess.FindFact(path)
	if validationErr != nil {
		t.Fatal(validationErr)
	}
	if !ref.Value().IsConcrete() {
		t.Fatalf("%s = %v, expected a concrete value", path, ref.Value())
	}
	return ref.Fact.Type, ref.Value()
}

func assertValue(t *testing.T, sess *session.Session, path, expected string) {
	t.Helper()
	if valueType, v := evaluateFact(t, sess, path); valueType.Format(v) != expected {
		t.Errorf("%s = %s, expected %s", path, valueType.Format(v), expected)
	}
}

func assertNear(t *testing.T, sess *session.Session, path string, expected, tolerance float64) {
	t.Helper()
	if _, v := evaluateFact(t, sess, path); math.Abs(v.Float64()-expected) > tolerance {
		t.Errorf("%s = %v, expected %v ± %v", path, v.Float64(), expected, tolerance)
	}
}

// getReferencePath returns the path of the reference data set called name, or skips the test if
// IDSS_REFERENCE_DATA is not set.
func getReferencePath(t *testing.T, name string) string {
	t.Helper()
	dir := os.Getenv("IDSS_REFERENCE_DATA")
	if dir == "" {
		t.Skip("IDSS_REFERENCE_DATA is not set")
	}
	return filepath.Join(dir, name)
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestFisheryMatchesAlbacoreReference(t *testing.T) {
	sess := startSessionWithFile(t, "fishery", "years", getReferencePath(t, "albacore.csv"))
	assertNear(t, sess, "msy", 19.45, 0.01)
	assertNear(t, sess, "r", 0.3197, 0.0005)
	assertNear(t, sess, "K", 243.4, 0.2)
	assertNear(t, sess, "squares", 0.28015, 0.00001)
	assertValue(t, sess, "status", "red")
}

func TestFisheryAtAnyScale(t *testing.T) {
	for _, stock := range []struct{ r, k float64 }{{0.8, 0.05}, {0.15, 900}, {0.4, 7e9}} {
		series := "year,catch,cpue\n"
		biomass := stock.k
		for i := range 25 {
			catch := biomass * stock.r * 0.8 * math.Sin(float64(i+1)/9)
			series += fmt.Sprintf("%d,%g,%g\n", 1990+i, catch, 3*biomass/stock.k)
			biomass += stock.r*biomass*(1-biomass/stock.k) - catch
		}
		path := filepath.Join(t.TempDir(), "years.csv")
		if err := os.WriteFile(path, []byte(series), 0o600); err != nil {
			t.Fatal(err)
		}
		msy := stock.r * stock.k / 4
		assertNear(t, startSessionWithFile(t, "fishery", "years", path), "msy", msy, msy/100)
	}
}

// diagnoseDatabase runs fault-diagnosis on the SQLite database that script creates.
func diagnoseDatabase(t *testing.T, script string) *session.Session {
	t.Helper()
	path := filepath.Join(t.TempDir(), "run.db")
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.ExecContext(t.Context(), "begin;"+script+";commit"); err != nil {
		t.Fatal(err)
	}
	return startSessionWithFile(t, "fault-diagnosis", "devices", path)
}

const testRunScript = "testdata/simulated-test-run.sql"

func TestDiagnosisFindsInjectedFaults(t *testing.T) {
	generated := diagnoseDatabase(t, readFile(t, testRunScript))
	bundled := startSessionWithFile(t, "fault-diagnosis", "devices", "data/simulated-test-run.db")
	assertValue(t, generated, "suspects", "PCU-1; RT1; K1; LINK-A; CT1")
	assertValue(t, generated, "causes", "regulator; calibration; contacts; interference; supply")
	for i := range 9 {
		path := fmt.Sprintf("devices[%d].average", i+1)
		_, v := evaluateFact(t, generated, path)
		assertNear(t, bundled, path, v.Float64(), 1e-9)
	}
}

func TestMissingTablesAndCells(t *testing.T) {
	sess := diagnoseDatabase(t, readFile(t, testRunScript)+`drop table link_log; drop table self_tests;
		update devices set kind = null where name = 'K2';
		update readings set value = 'n/a' where device = 'K2' and sample = 3`)
	assertValue(t, sess, "suspects", "PCU-1; RT1; K1; LINK-A; CT1")
	assertValue(t, sess, "devices[1].likeliest", "connection")
	assertValue(t, sess, "devices[6].gap", "blanks")

	sess = diagnoseDatabase(t, readFile(t, testRunScript)+"drop table readings")
	assertValue(t, sess, "suspects", "LINK-A")
	assertValue(t, sess, "devices[2].gap", "no_table")
}

func TestUnreadableLogsAndSparseReadingsNeverPass(t *testing.T) {
	script := readFile(t, testRunScript)
	for change, expected := range map[string]struct{ path, value string }{
		"update self_tests set passed = 'FAILED'":            {"devices[4].alarm", "true"},
		"update self_tests set passed = 'E17'":               {"devices[4].gap", "invalid_log"},
		"update link_log set frames = null, timeouts = 1000": {"devices[2].likeliest", "link_down"},
		"update link_log set timeouts = 'many'":              {"devices[2].gap", "invalid_log"},
		"alter table devices add planned_samples default 1000; update readings set sample = sample + 999 where sample > 20": {"devices[2].gap", "sparse"},
	} {
		t.Run(change, func(t *testing.T) { assertValue(t, diagnoseDatabase(t, script+change), expected.path, expected.value) })
	}
}

func TestDeclaredChargeIsJudgedOnItsRise(t *testing.T) {
	for _, test := range []struct {
		endValue, expected string
		rise, timeConstant float64
	}{{"12", "steady", 12, 20}, {"12", "off_curve", 12, 40}, {"null", "steady", 12, 20}, {"null", "off_curve", 0, 20}} {
		rng := rand.New(rand.NewPCG(1, 2))
		var rows []string
		for sample := range 100 {
			level := test.rise * (1 - math.Exp(-float64(sample)/test.timeConstant))
			rows = append(rows, fmt.Sprintf("(%d, %.3f)", sample, level+0.05*rng.NormFloat64()))
		}
		sess := diagnoseDatabase(t, fmt.Sprintf(`create table devices as select 'd' name, 'capacitor' kind, -1 low, 13 high,
			'charge' expected, 0 start_value, %s end_value, 20 time_constant;
			create table readings (device default 'd', sample integer, value real);
			insert into readings (sample, value) values %s`, test.endValue, strings.Join(rows, ",")))
		assertValue(t, sess, "devices[1].shape", test.expected)
	}
}

// diagnoseReadings diagnoses one device. rows are SQL (sample, value) tuples, and the first
// baselineCount samples determine the control limits.
func diagnoseReadings(t *testing.T, baselineCount int, rows []string) *session.Session {
	t.Helper()
	return diagnoseDatabase(t, fmt.Sprintf(`create table devices as select 'd' name, %d baseline, null low, null high;
		create table readings (device default 'd', sample integer, value real);
		insert into readings (sample, value) values %s`, baselineCount, strings.Join(rows, ",")))
}

func TestControlLimitsMatchPistonRingReference(t *testing.T) {
	records, err := csv.NewReader(strings.NewReader(readFile(t, getReferencePath(t, "pistonrings.csv")))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var rows []string
	for _, r := range records[1:] {
		rows = append(rows, fmt.Sprintf("(%s, %s)", r[1], r[0]))
	}
	sess := diagnoseReadings(t, 25, rows)
	assertNear(t, sess, "devices[1].centre", 74.00118, 0.000005)
	assertNear(t, sess, "devices[1].lcl", 73.98805, 0.000005)
	assertNear(t, sess, "devices[1].ucl", 74.0143, 0.000005)
	assertValue(t, sess, "devices[1].out_of_control", "37; 38; 39")
	assertValue(t, sess, "verdict", "fail")
}

func TestNelsonRules(t *testing.T) {
	// The first two points set the center to 0 and sigma to 1. The others violate no rule.
	const inControl = "-.564 .564 .6 -1.2 -1.1 .5 .6 -.5 -.6 1.2 1.1 -.4 -.5 1.3 0 "
	for i, pattern := range []string{
		"3.1",
		".5 .4 .5 .6 .5 .4 1.1 .6 .5",
		"-.9 -.5 -.1 .3 .7 .9",
		"-.1 -1.2 .5 -.5 .5 -.5 1.2 -.5 .5 -.5 .5 -.5 .5 -.5",
		"2.1 0 2.1",
		"1.1 1.2 0 1.1 1.2",
		".1 .2 -.1 -.2 .1 .2 -.1 -.2 .1 .2 -.1 -.2 .1 .2",
		"1.1 1.2 -1.1 -1.2 1.1 1.2 -1.1 -1.2",
	} {
		var rows []string
		for sample, level := range strings.Fields(inControl + pattern) {
			rows = append(rows, fmt.Sprintf("(%d, %s)", sample, level))
		}
		assertValue(t, diagnoseReadings(t, 2, rows), "devices[1].nelson", fmt.Sprint(i+1))
		if _, violations := evaluateFact(t, diagnoseReadings(t, 2, rows[:len(rows)-1]), "devices[1].nelson"); len(violations.Items()) > 0 {
			t.Errorf("nelson for pattern %d without its last point = %v, expected no rules", i+1, violations.Items())
		}
	}
}
