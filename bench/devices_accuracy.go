package main

import (
	"database/sql"
	"encoding/json"
	"slices"
	"strconv"

	"idss/bench/testrun"
)

// reportDiagnosisAccuracy diagnoses 500 simulated devices. A faulty device that is not judged counts
// as a miss.
func (h *harness) reportDiagnosisAccuracy() {
	devices := testrun.GenerateDevices(1, 500)
	output := runCommand(h.getBinary(), "run", "fault-diagnosis", "--json", "--set", "devices=@"+h.writeDevices(devices))
	var result struct{ Goals struct{ Suspects []string } }
	check(json.Unmarshal([]byte(output.stdout), &result))
	var faultyCount, foundCount, falseAlarmCount float64
	for _, device := range devices {
		isFaulty, isSuspect := device.Fault != "healthy", slices.Contains(result.Goals.Suspects, device.Name)
		if isFaulty {
			faultyCount++
		}
		switch {
		case isSuspect && isFaulty:
			foundCount++
		case isSuspect:
			falseAlarmCount++
		}
	}
	h.reportTarget("500 simulated devices: faults found", percentCorrect, 100*foundCount/faultyCount, 95)
	h.reportTarget("  false alarms", percentGap, 100*falseAlarmCount/(float64(len(devices))-faultyCount), 2)
}

// writeDevices writes devices as a SQLite test run, and returns its path.
func (h *harness) writeDevices(devices []testrun.Device) string {
	path := h.getPath("simulated-run.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	tx := must(db.Begin())
	must(tx.Exec(`create table devices (name, kind, quantity, low, high, expected, start_value, end_value, time_constant, reference, planned_samples);
		create table readings (device, sample, value real);
		create table reference_traces (trace, sample, value real);
		create table link_log (device, frames, crc_errors, timeouts);
		create table self_tests (device, passed)`))
	insertSeries := func(table, name string, values []float64) {
		insert := must(tx.Prepare("insert into " + table + " values (?, ?, ?)"))
		for index, value := range values {
			must(insert.Exec(name, index+1, strconv.FormatFloat(value, 'g', 8, 64)))
		}
	}
	for _, d := range devices {
		must(tx.Exec("insert into devices values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
			d.Name, d.Kind, d.Quantity, d.Low, d.High, d.Expected, d.StartValue, d.EndValue, d.TimeConstant, d.Reference, d.PlannedSamples))
		insertSeries("readings", d.Name, d.Readings)
		insertSeries("reference_traces", d.Reference, d.ReferenceTrace)
		if d.LinkLog != nil {
			must(tx.Exec("insert into link_log values (?, ?, ?, ?)", d.Name, d.LinkLog.Frames, d.LinkLog.CRCErrors, d.LinkLog.Timeouts))
		}
		if d.SelfTestPassed != nil {
			must(tx.Exec("insert into self_tests values (?, ?)", d.Name, *d.SelfTestPassed))
		}
	}
	check(tx.Commit())
	return path
}
