package value

import "testing"

func TestChainOfConditionalListsStaysSmall(t *testing.T) {
	const linkCount = 16
	condition := NewVariable(Var{Role: RoleAnswer}, boolDomain, Value{})
	list := NewRawList([]Value{Int(0)})
	for link := range int64(linkCount) {
		view, _ := list.ListView()
		longer := NewList(append([]Value{Int(link + 1)}, view.Items...))
		list = Select(UnknownBool(condition), list, longer)
	}
	view, _ := list.ListView()
	if len(view.Items) > maxMergedItems {
		t.Errorf("Select() chained %d times has %d items, expected at most %d", linkCount, len(view.Items), maxMergedItems)
	}
	possible := SelectUnknown(view.Items, condition).Domain().Intervals
	for item := range int64(linkCount + 1) {
		if !possible.Contains(Int(item)) {
			t.Errorf("Select() chained %d times has the possible items %v, expected them to contain %d", linkCount, possible, item)
		}
	}
	if !new(Walker).NewTracer(func(v Var) bool { return v.Role == RoleAnswer }).DependsOnTarget(view.Multiplicity) {
		t.Errorf("DependsOnTarget(length of the list) = false, expected true")
	}
}
