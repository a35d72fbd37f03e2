package knowledge_test

import "testing"

func TestDiagnosisIsIndependentOfStorage(t *testing.T) {
	for name, change := range map[string]string{
		"descending order": "create table r as select * from readings order by sample desc",
		"numbers as text":  "create table r (device text, sample text, value text); insert into r select * from readings",
		"duplicate rows":   "create table r as select * from readings union all select * from readings",
		"small unit":       "create table r as select device, sample, value / 3e9 value from readings; update devices set low = low / 3e9, high = high / 3e9",
		"time stamps":      "create table r as select device, 1700000000 + sample * 0.125 sample, value from readings",
		"unreadable rows":  "create table r as select * from readings union all values ('K2', 'x', 1), ('K2', 61, 9e999), (null, 1, 1), ('K2', 62, 'ERR')",
	} {
		t.Run(name, func(t *testing.T) {
			sess := diagnoseDatabase(t, readFile(t, testRunScript)+"drop view noise;"+change+"; drop table readings; alter table r rename to readings")
			assertValue(t, sess, "suspects", "PCU-1; RT1; K1; LINK-A; CT1")
			assertValue(t, sess, "causes", "regulator; calibration; contacts; interference; supply")
		})
	}
}

func TestInvalidDeviceRowIsNotJudged(t *testing.T) {
	for _, assignment := range []string{"kind = 'valve'", "high = 'high'", "low = 60"} {
		t.Run(assignment, func(t *testing.T) {
			sess := diagnoseDatabase(t, readFile(t, testRunScript)+"update devices set "+assignment+" where name = 'K2'")
			assertValue(t, sess, "suspects", "PCU-1; RT1; K1; LINK-A; CT1")
			assertValue(t, sess, "devices[6].gap", "invalid_row")
		})
	}
}

func TestRunWithoutDevicesIsIncomplete(t *testing.T) {
	assertValue(t, diagnoseDatabase(t, readFile(t, testRunScript)+"delete from devices"), "verdict", "incomplete")
}
