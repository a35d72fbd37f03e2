package montecarlo

import "hash/fnv"

// A Source is a rand.Source that has an independent stream for each input and trial. It is the
// SplitMix64 generator, whose state can be set in constant time.
type Source struct {
	state uint64
	_     [120]byte // keeps the sources of different goroutines on different cache lines
}

// A Stream identifies the random numbers of one input under one seed.
type Stream uint64

// NewStream returns the stream of the input called name. It does not depend on the other inputs,
// so adding one changes no other's draws.
func NewStream(seed uint64, name string) Stream {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	return Stream(mixBits(mixBits(seed+stateIncrement) ^ hash.Sum64()))
}

// SelectTrial positions s at the start of the numbers of trial in stream.
func (s *Source) SelectTrial(stream Stream, trial int) {
	s.state = mixBits(uint64(stream) + uint64(trial)*stateIncrement)
}

// Uint64 implements rand.Source.
func (s *Source) Uint64() uint64 {
	s.state += stateIncrement
	return mixBits(s.state)
}

const stateIncrement = 0x9e3779b97f4a7c15

func mixBits(x uint64) uint64 {
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
