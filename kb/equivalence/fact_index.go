package equivalence

import (
	"slices"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/value"
)

// A factKey identifies the same fact in both versions: its name, after those of its frames.
type factKey string

func getFactKey(fact *kb.Fact) factKey {
	key := fact.Name
	if fact.IsHidden { // generated facts may share a name, so their keys also count their predecessors
		for _, other := range fact.Frame.Facts[:fact.Slot] {
			if other.Name == fact.Name {
				key += "\x01"
			}
		}
		key += "\x01"
	}
	for frame := fact.Frame; frame.Owner != nil; frame = frame.Owner {
		key = frame.Name + "\x00" + key
	}
	return factKey(key)
}

// A factIndex matches the facts of two versions, and holds their signatures.
type factIndex struct {
	signatures *signatureTable
	entries    map[factKey]*factEntry
	// keys is in a deterministic order: that of the old version, and then the added facts.
	keys []factKey
	// functionKeys caches the results of getFunctionKey.
	functionKeys map[*formula.Function]functionKey
	// functions holds the functions that each version calls, by Side.
	functions [2]map[functionKey]bool
}

// A factEntry describes one fact in both versions. Its arrays are indexed by Side.
type factEntry struct {
	facts       [2]*kb.Fact // nil for a version that lacks the fact
	definitions [2]definition
	// isAmbiguous is true if several generated facts of one version have the key.
	isAmbiguous bool
}

func newFactIndex(versions Versions) *factIndex {
	fi := &factIndex{signatures: &signatureTable{}, entries: map[factKey]*factEntry{}}
	for _, side := range sides {
		for _, frame := range versions[side].Base.Frames {
			for _, fact := range frame.Facts {
				fi.addFact(side, fact)
			}
		}
	}
	fi.indexFunctions(versions)
	for _, key := range fi.keys {
		entry := fi.entries[key]
		for side, fact := range entry.facts {
			if fact != nil {
				entry.definitions[side] = fi.signatures.computeDefinition(versions[side], fact, entry.isAsked())
			}
		}
	}
	return fi
}

func (fi *factIndex) addFact(side Side, fact *kb.Fact) {
	key := getFactKey(fact)
	entry := fi.entries[key]
	if entry == nil {
		entry = &factEntry{}
		fi.entries[key] = entry
		fi.keys = append(fi.keys, key)
	}
	entry.isAmbiguous = entry.isAmbiguous || entry.facts[side] != nil
	entry.facts[side] = fact
}

func (fi *factIndex) getEntry(fact *kb.Fact) *factEntry { return fi.entries[getFactKey(fact)] }

// isAsked reports whether either version asks for the fact.
func (e *factEntry) isAsked() bool {
	return slices.ContainsFunc(e.facts[:], func(fact *kb.Fact) bool {
		return fact != nil && slices.ContainsFunc(kb.WithVariants(fact), func(variant *kb.Fact) bool { return variant.IsAsked })
	})
}

// isSharedQuestion reports whether the fact takes an answer in both versions.
func (e *factEntry) isSharedQuestion() bool {
	return e.facts[Old] != nil && e.facts[New] != nil && e.facts[Old].IsQuestion() && e.facts[New].IsQuestion()
}

// isRewritten reports whether the fact's own definition differs, apart from its fallbacks.
func (e *factEntry) isRewritten() bool {
	before, after := e.definitions[Old], e.definitions[New]
	return e.isAmbiguous || before.body.id != after.body.id || before.bounds.id != after.bounds.id
}

// listDependencies returns the entries of goal, of the fields of its records, and of all the facts
// that those may read in either version. Each entry follows its dependencies, except in a cycle.
func (fi *factIndex) listDependencies(goal [2]*kb.Fact) (dependencies []*factEntry) {
	isVisited := map[*factEntry]bool{}
	var visit func(key factKey)
	visit = func(key factKey) {
		entry := fi.entries[key]
		if entry == nil || isVisited[entry] {
			return
		}
		isVisited[entry] = true
		for _, d := range entry.definitions {
			for _, read := range slices.Concat(d.body.reads, d.bounds.reads, d.fallbacks[Omitted].reads, d.fallbacks[Blank].reads) {
				visit(read)
			}
		}
		dependencies = append(dependencies, entry)
	}
	for _, fact := range listOutputFacts(goal) {
		visit(getFactKey(fact))
	}
	return dependencies
}

// findChanged returns the keys of the facts whose values may differ between the versions, if the
// questions in fallbacks have no answer. The facts in equivalent are known not to differ.
func (fi *factIndex) findChanged(fallbacks []Fallback, equivalent map[factKey]bool) map[factKey]bool {
	readers := map[factKey][]factKey{}
	var pending []factKey
	for _, key := range fi.keys {
		entry := fi.entries[key]
		fallbackReads, hasChangedFallback := fi.compareFallbacks(key, fallbacks)
		if hasChangedFallback || entry.isRewritten() && !equivalent[key] {
			pending = append(pending, key)
		}
		if equivalent[key] && len(fallbacks) == 0 {
			continue
		}
		before, after := entry.definitions[Old], entry.definitions[New]
		for _, read := range slices.Concat(before.body.reads, before.bounds.reads, after.body.reads, fallbackReads) {
			readers[read] = append(readers[read], key)
		}
	}
	changed := map[factKey]bool{}
	for i := 0; i < len(pending); i++ {
		if !changed[pending[i]] {
			changed[pending[i]] = true
			pending = append(pending, readers[pending[i]]...)
		}
	}
	return changed
}

// compareFallbacks reports whether the versions differ in those of fallbacks that belong to the fact
// with key. reads holds the facts that the old version's fallbacks read.
func (fi *factIndex) compareFallbacks(key factKey, fallbacks []Fallback) (reads []factKey, isChanged bool) {
	definitions := &fi.entries[key].definitions
	for _, fallback := range fallbacks {
		switch {
		case getFactKey(fallback.Fact) != key:
		case fallback.Kind == Remapped:
			isChanged = true
		default:
			before, after := definitions[Old].fallbacks[fallback.Kind], definitions[New].fallbacks[fallback.Kind]
			isChanged = isChanged || before.id != after.id
			reads = append(reads, before.reads...)
		}
	}
	return reads, isChanged
}

// isInlined reports whether fact only names a formula that the loader generated, such as a table's
// computed column. Its name and position mean nothing, so its formula identifies it.
func isInlined(fact *kb.Fact) bool {
	return fact.IsHidden && fact.Formula != nil && fact.When == nil && fact.Variants == nil && fact.Rules == nil && isScalar(fact.Type)
}

func isScalar(valueType value.Type) bool { return valueType.Kind < value.List }
