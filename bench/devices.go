package main

import (
	"database/sql"
	"fmt"
	"math"
	"math/rand/v2"
)

func init() { topics["devices"] = benchmarkDevices }

// benchmarkDevices measures the accuracy of fault-diagnosis, and times idss run on a large test run.
func benchmarkDevices(h *harness) {
	h.reportDiagnosisAccuracy()
	args := []string{"run", "fault-diagnosis", "--set", "devices=@" + h.writeTestRun(1000, 1000)}
	h.reportTarget("1,000 devices of 1,000 readings diagnosed", seconds, h.timeCommand(3, args...), 3)
	h.reportTarget("  memory", megabytes, h.measurePeakMemory(args...), 500)
}

// writeTestRun writes a SQLite database of simulated devices, and returns its path. The readings are
// in order of time and have no index. One device in 5 follows a declared ramp, one in 10 is a charging
// capacitor that declares nothing, and one in 7 steps half-way.
func (h *harness) writeTestRun(deviceCount, sampleCount int) string {
	path := h.getPath("large-run.db")
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	tx := must(db.Begin())
	must(tx.Exec(`create table devices (name text, kind text, low real, high real, expected text, start_value real, end_value real);
		create table readings (device text, sample integer, value real)`))
	insertDevice := must(tx.Prepare("insert into devices values (?, ?, -10, 100, ?, ?, ?)"))
	insertReading := must(tx.Prepare("insert into readings values (?, ?, ?)"))
	curves := make([]func(progress float64) float64, deviceCount)
	for i := range curves {
		switch {
		case i%5 == 0:
			must(insertDevice.Exec(formatDeviceName(i), "sensor", "ramp", 10, 60))
			curves[i] = func(progress float64) float64 { return 10 + 50*progress }
		case i%10 == 1:
			must(insertDevice.Exec(formatDeviceName(i), "capacitor", nil, nil, nil))
			curves[i] = func(progress float64) float64 { return 28 * (1 - math.Exp(-6*progress)) }
		default:
			must(insertDevice.Exec(formatDeviceName(i), "sensor", nil, nil, nil))
			curves[i] = func(float64) float64 { return 50 }
		}
	}
	rng := rand.New(rand.NewPCG(11, 12))
	for sample := range sampleCount {
		for i, curve := range curves {
			level := curve(float64(sample)/float64(sampleCount-1)) + 0.2*rng.NormFloat64()
			if i%7 == 0 && sample > sampleCount/2 {
				level += 2
			}
			must(insertReading.Exec(formatDeviceName(i), sample+1, math.Round(level*1e4)/1e4))
		}
	}
	check(tx.Commit())
	return path
}

func formatDeviceName(index int) string { return fmt.Sprint("D", index+1) }
