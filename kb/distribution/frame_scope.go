package distribution

import (
	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A frameScope is the formula.Scope of a frame whose facts already have their types. It resolves
// the facts of the frame and its owners, but not the base's functions.
type frameScope struct{ frame *kb.Frame }

func (s frameScope) Lookup(name string) formula.Fact {
	for frame := s.frame; frame != nil; frame = frame.Owner {
		if fact := frame.LookupFact(name); fact != nil {
			return fact
		}
	}
	return nil
}

func (frameScope) LookupField(frame value.Frame, name string) formula.Fact {
	if fact := frame.(*kb.Frame).LookupFact(name); fact != nil {
		return fact
	}
	return nil
}

func (s frameScope) ListNames(frame value.Frame) (names []string) {
	if frame != nil {
		return frame.(*kb.Frame).ListFactNames()
	}
	for owner := s.frame; owner != nil; owner = owner.Owner {
		names = append(names, owner.ListFactNames()...)
	}
	return names
}

func (s frameScope) Frame() value.Frame {
	if s.frame.Owner == nil {
		return nil
	}
	return s.frame
}

func (frameScope) CheckCall(*formula.Checker, *formula.Node) *formula.Node { return nil }

func (frameScope) ListCallables() []string { return nil }
