package testrun

import "math"

// injectFault applies device.Fault. sigma is the noise's standard deviation and
// margin is the distance from the healthy curve's range to the tolerance limits.
func (g generator) injectFault(device *Device, curve []float64, sigma, margin float64) {
	values := device.Readings
	count := len(values)
	onset := int(float64(count) * g.drawUniform(0.2, 0.7))
	sign := g.drawSign()
	addOffset := func(first int, computeOffset func(index int) float64) {
		for index := first; index < count; index++ {
			values[index] += computeOffset(index)
		}
	}
	switch device.Fault {
	case "dead": // Zero output, with or without a noise floor.
		noiseGain := 0.3 * float64(g.IntN(2))
		for index := range values {
			values[index] = noiseGain * (values[index] - curve[index])
		}
	case "stuck", "stuck_part_way":
		value := values[onset]
		if device.Fault == "stuck" {
			onset = 0
		}
		for index := onset; index < count; index++ {
			values[index] = value
		}
	case "saturated":
		low, high := findRange(curve)
		rail := low + (high-low)*g.drawUniform(0.55, 0.8)
		for index := range values {
			values[index] = min(values[index], rail)
		}
	case "truncated":
		device.Readings = values[:onset]
	case "link_down": // No frames, or a majority of failed frames.
		log := device.LinkLog
		if g.drawBool(0.5) {
			*log = LinkLog{Timeouts: count}
			device.Readings = nil
		} else {
			log.Timeouts = int(float64(log.Frames) * g.drawUniform(0.5, 0.8))
			log.CRCErrors = int(float64(log.Frames) * g.drawUniform(0.02, 0.2))
		}
	case "drift":
		if g.drawBool(0.6) {
			onset = 0
		}
		slope := sign * sigma * g.drawUniform(8, 30) / float64(count-onset)
		addOffset(onset, func(index int) float64 { return slope * float64(index-onset) })
	case "step":
		offset := sign * sigma * g.drawUniform(6, 25)
		addOffset(onset, func(int) float64 { return offset })
	case "spikes":
		bipolar := g.drawBool(0.5)
		for _, index := range g.Perm(count)[:2+g.IntN(2+count/60)] {
			if bipolar {
				sign = g.drawSign()
			}
			values[index] += sign * sigma * g.drawUniform(12, 35)
		}
	case "oscillation":
		if g.drawBool(0.7) {
			onset = 0
		}
		amplitude := sigma * g.drawUniform(5, 18)
		period := g.drawUniform(4, max(5, float64(count-onset)/4))
		addOffset(onset, func(index int) float64 {
			return amplitude * math.Sin(2*math.Pi*float64(index-onset)/period)
		})
	case "out_of_tolerance":
		offset := sign * (margin + sigma*g.drawUniform(4, 25))
		addOffset(0, func(int) float64 { return offset })
	case "wrong_slope":
		gainError := sign * g.drawUniform(0.15, 0.45)
		addOffset(0, func(index int) float64 { return gainError * (curve[index] - curve[0]) })
	case "wrong_time_constant":
		tau := *device.TimeConstant * math.Pow(g.drawUniform(1.4, 2.5), sign)
		start, end := *device.StartValue, *device.EndValue
		addOffset(0, func(index int) float64 {
			return end + (start-end)*math.Exp(-float64(index)/tau) - curve[index]
		})
	}
}
