package view

// A TreeDiagram is a search tree, a game tree or a decision tree.
type TreeDiagram struct {
	Root *DiagramNode
	// OmittedLevelCount is the number of ancestors of Root that the diagram omits.
	OmittedLevelCount int
	// Legend explains the symbols, the most important first.
	Legend []string
}

// A DiagramNode is a node of a TreeDiagram.
type DiagramNode struct {
	// EdgeLabel labels the edge from the parent.
	EdgeLabel string
	Lines     []Fragment
	Children  []*DiagramNode
	// OmittedCount is the number of further children that are not in Children.
	OmittedCount int
	// IsFocus marks the one node that must stay in view.
	IsFocus bool
}

func (TreeDiagram) isContent() {}
