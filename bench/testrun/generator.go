// Package testrun simulates electrical devices with planted faults. A model wrote it from the
// documented format alone, and the rules of fault-diagnosis were not tuned to it.
package testrun

import (
	"fmt"
	"math"
	"math/rand/v2"
)

// Device is one simulated test run. A nil pointer is an empty cell.
type Device struct {
	Name, Kind, Quantity               string
	Low, High                          *float64
	Expected, Reference                string
	StartValue, EndValue, TimeConstant *float64
	PlannedSamples                     int
	Readings                           []float64 // Index 0 is sample 1.
	ReferenceTrace                     []float64 // Values of the trace that Reference names.
	LinkLog                            *LinkLog
	SelfTestPassed                     *bool
	Fault                              string // The planted fault, or "healthy".
}

// LinkLog holds a link's frame and error counters.
type LinkLog struct{ Frames, CRCErrors, Timeouts int }

// profile describes a class of equipment and its possible nominal values.
type profile struct {
	kind, quantity, curve string
	nominals              []float64
}

var profiles = []profile{
	{"link", "line voltage", "constant", []float64{2.5, 3.3, 5}},
	{"link", "loop current", "constant", []float64{0.012, 0.02}},
	{"controller", "supply voltage", "constant", []float64{1.8, 3.3, 12, -15, 24}},
	{"controller", "output voltage", "ramp", []float64{5, 10, 48}},
	{"relay", "contact voltage", "constant", []float64{0.008, 0.05, 0.12}},
	{"relay", "coil current", "reference", []float64{0.04, 0.15, 1.2}},
	{"sensor", "bridge voltage", "constant", []float64{0.002, 0.02, 2.5}},
	{"sensor", "temperature", "ramp", []float64{60, 85, 125}},
	{"capacitor", "voltage", "charge", []float64{5, 16, 63, 400}},
	{"capacitor", "bank voltage", "charge", []float64{24, 110, 600}},
	{"other", "bus voltage", "constant", []float64{48, 110, 230, 400}},
	{"other", "load current", "reference", []float64{2, 16, 80}},
}

type generator struct{ *rand.Rand }

// GenerateDevices returns count test runs, about 60% of them healthy and the
// rest with one planted fault each. The result is deterministic for a seed.
func GenerateDevices(seed uint64, count int) []Device {
	g := generator{rand.New(rand.NewPCG(seed, 0x9e3779b97f4a7c15))}
	devices := make([]Device, count)
	for index := range devices {
		devices[index] = g.generateDevice(index + 1)
	}
	return devices
}

func (g generator) drawUniform(low, high float64) float64 { return low + (high-low)*g.Float64() }
func (g generator) drawBool(probability float64) bool     { return g.Float64() < probability }
func (g generator) drawSign() float64                     { return float64(2*g.IntN(2) - 1) }

func (g generator) generateDevice(number int) Device {
	p := profiles[g.IntN(len(profiles))]
	device := Device{
		Name: fmt.Sprintf("%s-%04d", p.kind, number), Kind: p.kind, Quantity: p.quantity,
		Expected: p.curve, PlannedSamples: int(g.drawUniform(40, 401)), Fault: g.chooseFault(p),
	}
	nominal := p.nominals[g.IntN(len(p.nominals))]
	scale := math.Abs(nominal)
	sigma := scale * 0.001 * math.Pow(8, g.Float64())
	curve := g.generateCurve(&device, nominal)

	// The tolerance limits enclose the healthy curve by 12 to 60 sigma.
	low, high := findRange(curve)
	margin := sigma * g.drawUniform(12, 60)
	device.Low, device.High = new(low-margin), new(high+margin)
	if device.Fault != "out_of_tolerance" {
		if g.drawBool(0.15) {
			device.Low = nil
		}
		if g.drawBool(0.15) {
			device.High = nil
		}
	}
	if p.kind == "link" {
		device.LinkLog = &LinkLog{Frames: 2000 + g.IntN(50000)}
		if g.drawBool(0.4) {
			device.LinkLog.CRCErrors = 1 + g.IntN(2)
		}
	}
	// No planted fault is of a type that the self-test detects.
	if p.kind == "controller" || g.drawBool(0.2) {
		device.SelfTestPassed = new(true)
	}

	device.Readings = g.generateNoise(len(curve), sigma)
	for index := range curve {
		device.Readings[index] += curve[index]
	}
	g.injectFault(&device, curve, sigma, margin)
	if g.drawBool(0.35) {
		resolution := sigma * g.drawUniform(0.2, 1.5)
		for index, value := range device.Readings {
			device.Readings[index] = math.Round(value/resolution) * resolution
		}
	}
	g.omitParameters(&device)
	return device
}

func (g generator) chooseFault(p profile) string {
	if g.drawBool(0.6) {
		return "healthy"
	}
	faults := []string{"dead", "stuck", "stuck_part_way", "truncated", "drift", "step", "spikes", "oscillation"}
	switch p.curve {
	case "constant":
		faults = append(faults, "out_of_tolerance", "out_of_tolerance", "drift")
	case "ramp":
		faults = append(faults, "saturated", "saturated", "wrong_slope", "wrong_slope", "wrong_slope")
	case "charge":
		faults = append(faults, "saturated", "wrong_time_constant", "wrong_time_constant", "wrong_time_constant")
	case "reference":
		faults = append(faults, "saturated", "saturated")
	}
	if p.kind == "link" {
		faults = append(faults, "link_down", "link_down", "link_down", "link_down")
	}
	return faults[g.IntN(len(faults))]
}

// generateCurve declares the expected curve and returns its noiseless values.
func (g generator) generateCurve(device *Device, nominal float64) []float64 {
	curve := make([]float64, device.PlannedSamples)
	last := float64(len(curve) - 1)
	start, end := nominal*0.1*float64(g.IntN(4)), nominal
	if g.drawBool(0.25) {
		start, end = end, start
	}
	var evaluateCurve func(x float64) float64
	switch device.Expected {
	case "constant":
		device.StartValue = new(nominal)
		evaluateCurve = func(float64) float64 { return nominal }
	case "ramp":
		device.StartValue, device.EndValue = new(start), new(end)
		evaluateCurve = func(x float64) float64 { return start + (end-start)*x/last }
	case "charge":
		tau := last / g.drawUniform(3, 8)
		device.StartValue, device.EndValue, device.TimeConstant = new(start), new(end), new(tau)
		evaluateCurve = func(x float64) float64 { return end + (start-end)*math.Exp(-x/tau) }
	case "reference":
		device.Reference, device.ReferenceTrace = "trace-"+device.Name, curve
		shape, cycles := g.IntN(3), g.drawUniform(1.5, 4)
		evaluateCurve = func(x float64) float64 {
			phase := 2 * math.Pi * cycles * x / last
			switch shape {
			case 0: // Underdamped step response.
				return nominal * (1 - math.Exp(-4*x/last)*math.Cos(phase))
			case 1: // Sinusoidal load.
				return nominal * (0.6 + 0.4*math.Sin(phase))
			default: // Pulse train with finite rise time.
				return nominal * (0.55 + 0.45*math.Tanh(5*math.Sin(phase)))
			}
		}
	}
	for index := range curve {
		curve[index] = evaluateCurve(float64(index))
	}
	return curve
}

// generateNoise returns AR(1) noise with standard deviation sigma and Gaussian,
// uniform or Student's t (8 degrees of freedom) innovations.
func (g generator) generateNoise(count int, sigma float64) []float64 {
	distribution, correlation := g.IntN(4), 0.0
	if g.drawBool(0.3) {
		correlation = g.drawUniform(0.1, 0.5)
	}
	noise, state := make([]float64, count), g.NormFloat64()
	for index := range noise {
		innovation := g.NormFloat64()
		switch distribution {
		case 0:
			innovation = g.drawUniform(-1, 1) * math.Sqrt(3)
		case 1:
			chiSquared := 2 * (g.ExpFloat64() + g.ExpFloat64() + g.ExpFloat64() + g.ExpFloat64())
			innovation *= math.Sqrt(6 / chiSquared)
		}
		state = correlation*state + math.Sqrt(1-correlation*correlation)*innovation
		noise[index] = sigma * state
	}
	return noise
}

// omitParameters clears optional declarations, except those without which the
// planted fault would be indistinguishable from a healthy curve.
func (g generator) omitParameters(device *Device) {
	switch {
	case device.Expected == "constant":
		if g.drawBool(0.5) {
			device.StartValue = nil
			if g.drawBool(0.7) {
				device.Expected = ""
			}
		}
	case device.Fault == "wrong_slope", device.Fault == "wrong_time_constant",
		device.Fault == "drift", device.Fault == "dead":
	case g.drawBool(0.2):
		device.StartValue, device.EndValue, device.TimeConstant = nil, nil, nil
	case g.drawBool(0.15):
		device.TimeConstant = nil
	}
}

func findRange(values []float64) (low, high float64) {
	low, high = values[0], values[0]
	for _, value := range values {
		low, high = min(low, value), max(high, value)
	}
	return low, high
}
