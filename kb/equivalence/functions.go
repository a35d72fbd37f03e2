package equivalence

import (
	"idss/kb"
	"idss/kb/formula"
)

// A functionKey is equal for two functions with the same name and definition.
type functionKey struct {
	name       string
	definition signatureID
}

// indexFunctions fills fi.functions and fi.functionKeys.
func (fi *factIndex) indexFunctions(versions Versions) {
	fi.functionKeys = map[*formula.Function]functionKey{}
	for _, side := range sides {
		base := versions[side].Base
		fi.functions[side] = map[functionKey]bool{}
		walkFormulas(base, func(node *formula.Node) {
			if node.Function != nil {
				fi.functions[side][fi.getFunctionKey(base, node.Function)] = true
			}
		})
	}
}

func (fi *factIndex) getFunctionKey(base *kb.Base, function *formula.Function) functionKey {
	key, isCached := fi.functionKeys[function]
	if !isCached {
		writer := fi.signatures.newSignatureWriter(base)
		writer.writeFunction(function)
		key = functionKey{function.Name, writer.finish().id}
		fi.functionKeys[function] = key
	}
	return key
}

// callsChangedFunction reports whether node, of the version side, calls a function that the other
// version lacks or defines differently.
func (fi *factIndex) callsChangedFunction(side Side, node *formula.Node) (isChanged bool) {
	node.Walk(func(node *formula.Node) bool {
		isChanged = isChanged || node.Function != nil && !fi.functions[1-side][fi.functionKeys[node.Function]]
		return !isChanged
	})
	return isChanged
}

// walkFormulas calls visit for each node of the declared formulas of base, and of their callees.
func walkFormulas(base *kb.Base, visit func(*formula.Node)) {
	for _, frame := range base.Frames {
		for _, fact := range frame.Facts {
			for _, root := range fact.ListDeclaredFormulas() {
				kb.WalkWithCallees(root, visit)
			}
		}
	}
}
