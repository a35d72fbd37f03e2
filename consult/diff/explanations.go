package diff

import (
	"cmp"
	"context"
	"slices"

	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
)

// A Source is a comparison that the screens can show: that of rows, of saved cases or of all inputs.
type Source interface {
	BuildView(i18n.Printer) *view.Diff
	// OpenSessions returns new sessions for the item at index in the view. Either may be nil.
	OpenSessions(index int) [2]*session.Session
}

// The limits on two aligned explanations.
const (
	maxAlignedDepth     = 12
	maxAlignedLineCount = 2000
)

// ExplainItem returns the explanations of the item at index in source, with their lines aligned. It
// returns an error only if ctx is done.
func ExplainItem(ctx context.Context, printer i18n.Printer, source Source, index int) (lines []view.DiffLine, err error) {
	var roots [2][]*view.Tree
	for version, sess := range source.OpenSessions(index) {
		if sess == nil {
			continue
		}
		RunJobsSilently(ctx, sess)
		if err := sess.RunWithContext(ctx, func() { roots[version] = present.ExplainGoals(printer, sess) }); err != nil {
			return nil, err
		}
	}
	aligner := treeAligner{ctx: ctx, expandedPairs: map[[2]string]bool{}}
	aligner.addSiblings(roots, 0)
	return aligner.lines, ctx.Err()
}

// A treeAligner flattens two explanations into pairs of lines.
type treeAligner struct {
	ctx   context.Context
	lines []view.DiffLine
	// expandedPairs holds the texts of the facts whose children have been added, so that none is repeated.
	expandedPairs map[[2]string]bool
}

// addSiblings adds the nodes of both versions at depth, and the descendants of the pairs that differ.
func (a *treeAligner) addSiblings(siblings [2][]*view.Tree, depth int) {
	for _, pair := range pairSiblings(siblings) {
		if len(a.lines) >= maxAlignedLineCount || a.ctx.Err() != nil {
			return
		}
		line := view.DiffLine{Depth: depth}
		for version, node := range pair {
			if node != nil {
				line.Texts[version] = node.Text
				line.Kinds[version] = node.Kind
			}
		}
		line.IsDifferent = line.Texts[Old] != line.Texts[New]
		a.lines = append(a.lines, line)
		isFact := cmp.Or(pair[Old], pair[New]).Path != ""
		isOneSided := depth > 0 && (pair[Old] == nil || pair[New] == nil)
		if !line.IsDifferent || isOneSided || depth >= maxAlignedDepth || isFact && a.expandedPairs[line.Texts] {
			continue
		}
		a.expandedPairs[line.Texts] = true
		a.addSiblings([2][]*view.Tree{listChildren(pair[Old]), listChildren(pair[New])}, depth+1)
	}
}

func listChildren(node *view.Tree) []*view.Tree {
	if node == nil {
		return nil
	}
	return node.Children()
}

// pairSiblings pairs the nodes that explain one fact or have one text, and the others by position. A
// node without a counterpart is paired with nil.
func pairSiblings(siblings [2][]*view.Tree) (pairs [][2]*view.Tree) {
	unpaired := slices.Clone(siblings[New])
	takeNode := func(accepts func(*view.Tree) bool) *view.Tree {
		index := slices.IndexFunc(unpaired, accepts)
		if index < 0 {
			return nil
		}
		node := unpaired[index]
		unpaired = slices.Delete(unpaired, index, index+1)
		return node
	}
	for _, oldNode := range siblings[Old] {
		counterpart := takeNode(func(node *view.Tree) bool { return cmp.Or(node.Path, node.Text) == cmp.Or(oldNode.Path, oldNode.Text) })
		pairs = append(pairs, [2]*view.Tree{oldNode, counterpart})
	}
	for i, pair := range pairs {
		if pair[New] == nil && pair[Old].Path == "" {
			pairs[i][New] = takeNode(func(node *view.Tree) bool { return node.Path == "" })
		}
	}
	for _, newNode := range unpaired {
		pairs = append(pairs, [2]*view.Tree{nil, newNode})
	}
	return pairs
}
