package formula

import "slices"

// HasFreeLocal reports whether n refers to a Local that is bound outside n.
func (n *Node) HasFreeLocal() (found bool) {
	var bound []*Local
	n.Walk(func(node *Node) bool {
		bound = append(bound, node.Locals...)
		found = found || node.Kind == LocalRef && !slices.Contains(bound, node.Local)
		return true
	})
	return found
}
