package infer

import (
	"idss/kb"
	"idss/kb/value"
)

// BindUnit returns spec with the unit that its UnitSource has in e, or with no unit if no file
// states one. It returns spec itself if that has no UnitSource. e may be nil.
func (e *Eval) BindUnit(spec *value.FormatSpec) *value.FormatSpec {
	if spec.UnitSource == nil || e == nil {
		return spec
	}
	return spec.WithUnit(e.findUnit(spec.UnitSource))
}

// BindFactUnit is like BindUnit for the format of fact. The result may be a copy of fact, and so is
// only for parsing and formatting.
func (e *Eval) BindFactUnit(fact *kb.Fact) *kb.Fact {
	if fact.UnitSource == nil {
		return fact
	}
	return fact.WithUnit(e.findUnit(fact.UnitSource))
}

// findUnit returns the unit of the first record of source's list that was read from a file, or "".
func (e *Eval) findUnit(source *value.UnitSource) string {
	for _, item := range e.Root.Ref(e.Base.Root.Facts[source.ListSlot]).Value().Items() {
		if !item.IsConcrete() {
			continue
		}
		if unit := valueAt(e.LookupRecord(item).answers, source.UnitSlot); unit.IsConcrete() {
			return unit.Text()
		}
	}
	return ""
}
