package explain

import (
	"slices"
	"strconv"

	"idss/kb/formula"
	"idss/kb/infer"
	"idss/kb/value"
)

// A fileItem is an item of a list of scalars that has its own row in a file. The zero fileItem
// means that there is no such item.
type fileItem struct {
	list     infer.Ref
	index    int // 0-based
	location infer.FileLocation
}

// findListSource returns the source of list if it is a list of scalars that was read with one row
// for each item.
func findListSource(list infer.Ref) (infer.AnswerSource, bool) {
	if fact := list.Fact; fact.Type.Kind != value.List || fact.RecordFrame() != nil || fact.HypothesisType != nil {
		return infer.AnswerSource{}, false
	}
	if origin := list.Trace().Source; origin != infer.Answered && origin != infer.FromJob || isChangedByMoves(list) {
		return infer.AnswerSource{}, false
	}
	source, _ := list.FindAnswerSource()
	return source, source.File != ""
}

// findFileList returns the list in a file whose items the list expr has. isDirect is false if expr
// selects or reorders them.
func (s *scope) findFileList(expr *formula.Node) (list infer.Ref, isDirect, ok bool) {
	if expr.Type.ItemType().Kind == value.Record {
		return list, false, false
	}
	if expr.Kind == formula.Slice || expr.Kind == formula.Fold && slices.Contains([]string{"where", "sort"}, expr.Builtin.Name) {
		list, _, ok = s.findFileList(expr.Args[0])
		return list, false, ok
	}
	list, ok = s.resolveRef(expr)
	if !ok {
		return list, false, false
	}
	if trace := list.Trace(); trace.Source == infer.Computed {
		factScope := scope{record: list.Record}
		list, _, ok = factScope.findFileList(trace.Fact.Formula)
		return list, false, ok
	}
	_, ok = findListSource(list)
	return list, ok, ok
}

// isFileList reports whether expr names a list of scalars that has a row of a file for each item.
func (s *scope) isFileList(expr *formula.Node) bool {
	_, isDirect, _ := s.findFileList(expr)
	return isDirect
}

// findFileItem returns the item of a file that is item, which has the 0-based index in the list
// expr. index is -1 if it is unknown. An item that was selected or reordered is identified by its
// value, so it is not found if several rows have that value.
func (s *scope) findFileItem(expr *formula.Node, index int, item value.Value) fileItem {
	list, isDirect, ok := s.findFileList(expr)
	if !ok || !item.IsConcrete() {
		return fileItem{}
	}
	if !isDirect || index < 0 {
		items, isItem := list.Value().Items(), func(other value.Value) bool { return value.Equal(other, item) }
		index = slices.IndexFunc(items, isItem)
		if index < 0 || slices.ContainsFunc(items[index+1:], isItem) {
			return fileItem{}
		}
	}
	source, _ := findListSource(list)
	return fileItem{list, index, source.LocateItem(index)}
}

// addSelectedItem queues a child that cites the value of expr, if expr selects an item of a file by
// its position, or as the minimum or the maximum.
func (b *nodeBuilder) addSelectedItem(expr *formula.Node) {
	index := -1
	if expr.Kind == formula.Item {
		index = b.evalItemIndex(expr)
	} else if len(expr.Args) > 1 || expr.Builtin.Name != "min" && expr.Builtin.Name != "max" {
		return
	}
	if item := b.findFileItem(expr.Args[0], index, b.evalUnrefined(expr)); item.location.File != "" {
		b.addChild(func() *Node { return b.buildFileItemNode(item) })
	}
}

// evalItemIndex returns the 0-based index that expr, a formula.Item, selects, or -1 if it is
// unknown.
func (s *scope) evalItemIndex(expr *formula.Node) int {
	switch position := s.evalUnrefined(expr.Args[1]); {
	case !position.IsConcrete():
		return -1
	case position.Sign() < 0:
		return len(s.evalUnrefined(expr.Args[0]).Items()) + position.Ordinal()
	default:
		return position.Ordinal() - 1
	}
}

// addFileItems adds a child for each item of list, if it is a list of scalars with a row for each.
func (b *nodeBuilder) addFileItems(list infer.Ref) {
	if source, ok := findListSource(list); ok {
		b.addChildren(len(list.Value().Items()), func(i int) *Node {
			return b.buildFileItemNode(fileItem{list, i, source.LocateItem(i)})
		})
	}
}

// buildFileItemNode states the value and the row of item.
func (b *nodeBuilder) buildFileItemNode(item fileItem) *Node {
	spec, v := item.list.Fact.FormatSpec, item.list.Value().Items()[item.index]
	spec.Type = spec.Type.ItemType()
	label := b.FormatLabel(item.list) + "[" + strconv.Itoa(item.index+1) + "]"
	node := &Node{Kind: Answer, Text: b.formatStatement(label, &spec, infer.Verdict{Value: v}), value: v}
	b.citeFile(node, item.location)
	return node
}
