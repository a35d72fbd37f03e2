package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

func init() { topics["linear"] = benchmarkLinear }

// The optima that Netlib and MIPLIB 3 publish.
var (
	linearOptima = map[string]float64{
		"afiro": -464.75314286, "adlittle": 225494.96316, "sc50a": -64.575077059, "sc105": -52.202061212, "kb2": -1749.9001299,
		"boeing2": -315.01872802, "degen2": -1435.178, "25fv47": 5501.8458883,
	}
	integerOptima = map[string]float64{
		"p0033": 3089, "lseu": 1120, "p0201": 7615, "stein27": 18, "enigma": 0, "rgn": 82.1999992, "mod008": 307, "khb05250": 106940226,
		"bell5": 8966406.4915, "gt2": 21166,
	}
)

// benchmarkLinear times idss solve on imported programs, beside the program highs on the same files.
// Both times are processor times of the whole process.
func benchmarkLinear(h *harness) {
	transport := h.measureFastest(3, h.writeTransportProblem(100)...)
	h.reportTarget("100 by 100 transport problem", millis, transport.millis, 1000)
	directory := filepath.Join(os.Getenv("IDSS_REFERENCE_DATA"), "linear")
	if _, err := os.Stat(directory); err != nil {
		fmt.Fprintln(h.out, "  Netlib and MIPLIB\t\tnot in IDSS_REFERENCE_DATA\t\t")
		return
	}
	startupMillis := h.measureFastest(5, "--version").millis
	for _, name := range slices.Sorted(maps.Keys(linearOptima)) {
		path := filepath.Join(directory, name+".mps")
		actual, peerMillis := h.measureProof(path, linearOptima[name], 3), measureHighsMillis(path, 3)
		h.reportComparison(name, millis, actual.millis, "HiGHS", peerMillis, 0)
		if peerMillis > 0 {
			h.reportTarget("  against 3× HiGHS plus start-up", millis, actual.millis, 3*peerMillis+startupMillis)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(integerOptima)) {
		path := filepath.Join(directory, name+".mps")
		actual := h.measureProof(path, integerOptima[name], 1)
		h.reportComparison(name, millis, actual.millis, "HiGHS", measureHighsMillis(path, 1), 0)
		h.reportTarget("  time", seconds, actual.millis/1000, 10)
		h.reportTarget("  memory", megabytes, actual.megabytes, 300)
	}
}

// measureFastest runs idss with args runCount times, and returns the fastest run.
func (h *harness) measureFastest(runCount int, args ...string) measurement {
	fastest := measurement{millis: math.Inf(1)}
	for range runCount {
		m := h.newProcess("", args...).measure()
		if m.failure != "" {
			log.Fatalf("idss %s: %s\n%s", strings.Join(args, " "), m.failure, m.output)
		}
		if m.millis < fastest.millis {
			fastest = m
		}
	}
	return fastest
}

// measureProof imports the MPS file at path and solves it. It exits unless that proves the optimum.
func (h *harness) measureProof(path string, optimum float64, runCount int) measurement {
	base := h.getPath("imported.toml")
	runCommand(h.getBinary(), "import", path, "-o", base, "--force")
	m := h.measureFastest(runCount, "solve", base, "--json")
	var result struct {
		Best    float64
		Optimal bool
	}
	check(json.NewDecoder(strings.NewReader(m.output[max(0, strings.Index(m.output, "{")):])).Decode(&result))
	if !result.Optimal || math.Abs(result.Best-optimum) > 1e-8*math.Abs(optimum) {
		log.Fatalf("%s: result = %+v, expected the proved optimum %v", path, result, optimum)
	}
	return m
}

// measureHighsMillis returns the least processor time of runCount runs of HiGHS, or 0 if it is missing.
func measureHighsMillis(path string, runCount int) float64 {
	fastest := math.Inf(1)
	for range runCount {
		command := exec.Command("highs", path, "--threads", "1")
		if err := command.Run(); errors.Is(err, exec.ErrNotFound) {
			return 0
		} else if err != nil {
			log.Fatalf("highs %s: %v", path, err)
		}
		fastest = min(fastest, 1000*(command.ProcessState.UserTime()+command.ProcessState.SystemTime()).Seconds())
	}
	return fastest
}

// writeTransportProblem writes simulated depots, customers and every lane between them, and returns the
// arguments that solve them with the bundled base.
func (h *harness) writeTransportProblem(size int) []string {
	rng := rand.New(rand.NewPCG(20, 1))
	var depots, customers, lanes strings.Builder
	for i := range size {
		fmt.Fprintf(&depots, "D%d,%d\n", i, 50+rng.IntN(100))
		fmt.Fprintf(&customers, "C%d,%d\n", i, 40+rng.IntN(90))
		for j := range size {
			fmt.Fprintf(&lanes, "D%d,C%d,%.2f\n", i, j, 1+99*rng.Float64())
		}
	}
	return []string{
		"solve", "transport", "--json",
		"--set", "depots=@" + h.writeFile("depots.csv", "name,supply\n"+depots.String()),
		"--set", "customers=@" + h.writeFile("customers.csv", "name,demand\n"+customers.String()),
		"--set", "lanes=@" + h.writeFile("lanes.csv", "depot,customer,cost\n"+lanes.String()),
	}
}
