package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

func init() { topics["routing"] = benchmarkRouting }

const (
	routingSeedCount = 5
	routingGapTarget = 1 // percent
)

// cityTourBase is a closed tour with the rounded distances of TSPLIB.
const cityTourBase = `goals = ["length"]
[facts]
cities = { list_of = "city", ask = "Which cities?" }
length.formula = "sum(cities, it.leg) + distance(cities[-1], cities[1])"
[functions.distance]
args = ["a", "b"]
formula = "round(sqrt((a.x - b.x)^2 + (a.y - b.y)^2))"
[frames.city.facts]
x.type = "number"
y.type = "number"
leg.formula = "if index = 1 then 0 else round(sqrt((x - previous.x)^2 + (y - previous.y)^2))"
[problems.tour]
arrange = "cities"
minimize = "length"
`

// A routingCase is a command that solves one instance.
type routingCase struct {
	label string
	args  []string
	// optimum is 0 if it is not known. A run with ten times the usual work then stands for it.
	optimum       float64
	targetSeconds float64
}

// benchmarkRouting solves kroA200 and A-n32-k5 if they are in the directory IDSS_REFERENCE_DATA, and
// simulated instances of the same sizes.
func benchmarkRouting(h *harness) {
	directory := filepath.Join(cmp.Or(os.Getenv("IDSS_REFERENCE_DATA"), h.dir), "routing")
	if text, err := os.ReadFile(filepath.Join(directory, "kroA200.tsp")); err == nil {
		h.newTourCase("kroA200", convertTSPLIB(string(text)), 29368).report(h)
	} else {
		fmt.Fprintln(h.out, "  kroA200\t\tnot in IDSS_REFERENCE_DATA\t\t")
	}
	if text, err := os.ReadFile(filepath.Join(directory, "A-n32-k5.csv")); err == nil {
		h.newFleetCase("A-n32-k5", string(text), 784).report(h)
	} else {
		fmt.Fprintln(h.out, "  A-n32-k5\t\tnot in IDSS_REFERENCE_DATA\t\t")
	}
	rng := rand.New(rand.NewPCG(7, 8))
	h.newTourCase("200 simulated cities", generateCities(rng, 200), 0).report(h)
	h.newFleetCase("31 simulated orders", generateOrders(rng, 31), 0).report(h)
}

func (h *harness) newTourCase(label, citiesCSV string, optimum float64) routingCase {
	args := []string{h.writeFile("tour.toml", cityTourBase), "--set", "cities=@" + h.writeFile("cities.csv", citiesCSV)}
	return routingCase{label: label, args: args, optimum: optimum, targetSeconds: 3}
}

func (h *harness) newFleetCase(label, ordersCSV string, optimum float64) routingCase {
	args := []string{"logistics", "--set", "deliveries=@" + h.writeFile("orders.csv", ordersCSV), "--set", "capacity=100", "--set", "distance_places=0"}
	return routingCase{label: label, args: args, optimum: optimum, targetSeconds: 5}
}

// report prints the largest gap and the longest time of routingSeedCount seeds.
func (c routingCase) report(h *harness) {
	const referenceEvaluations = 500_000
	if c.optimum == 0 {
		c.optimum, _ = c.solve(h, fmt.Sprint("--evaluations=", referenceEvaluations))
	}
	var gap, longest float64
	for seed := range routingSeedCount {
		best, elapsed := c.solve(h, fmt.Sprint("--seed=", seed+1))
		gap = max(gap, 100*(best-c.optimum)/c.optimum)
		longest = max(longest, elapsed)
	}
	h.reportTarget(fmt.Sprintf("%s, worst gap of %d", c.label, routingSeedCount), percentGap, gap, routingGapTarget)
	h.reportTarget("  longest", seconds, longest, c.targetSeconds)
}

func (c routingCase) solve(h *harness, flag string) (best, elapsed float64) {
	result := runCommand(h.getBinary(), append([]string{"solve", "--json", flag}, c.args...)...)
	var solution struct{ Best float64 }
	check(json.Unmarshal([]byte(result.stdout), &solution))
	return solution.Best, result.seconds
}

// convertTSPLIB returns the coordinates of a TSPLIB file as CSV.
func convertTSPLIB(text string) string {
	_, nodes, _ := strings.Cut(text, "NODE_COORD_SECTION")
	rows := []string{"x,y"}
	for line := range strings.Lines(nodes) {
		if fields := strings.Fields(line); len(fields) == 3 {
			rows = append(rows, fields[1]+","+fields[2])
		}
	}
	return strings.Join(rows, "\n")
}

func generateCities(rng *rand.Rand, cityCount int) string {
	rows := []string{"x,y"}
	for range cityCount {
		rows = append(rows, fmt.Sprintf("%d,%d", rng.IntN(4000), rng.IntN(2000)))
	}
	return strings.Join(rows, "\n")
}

// generateOrders returns a CSV file whose first row is the depot.
func generateOrders(rng *rand.Rand, orderCount int) string {
	rows := []string{"node,x,y,demand"}
	for node := range orderCount + 1 {
		demand := min(node, 1) * (1 + rng.IntN(24))
		rows = append(rows, fmt.Sprintf("%d,%d,%d,%d", node+1, rng.IntN(100), rng.IntN(100), demand))
	}
	return strings.Join(rows, "\n")
}
