package dmn

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"idss/kb/exchange/feel"
)

// kindsByTypeName holds the built-in types, with the names that tools use instead of the standard's.
var kindsByTypeName = map[string]kind{
	"": unknownKind, "any": unknownKind, "<undefined>": unknownKind, "context": unknownKind,
	"number": numberKind, "integer": numberKind, "long": numberKind, "double": numberKind, "decimal": numberKind, "int": numberKind, "float": numberKind,
	"boolean": booleanKind, "string": stringKind, "date": dateKind, "list": listKind, "function": functionKind,
}

// resolveType returns a new instance of the type called name in m. A name that is neither built in
// nor defined gives an unsupported type. active holds the definitions being expanded.
func (t *translator) resolveType(m *model, name string, active []*element) *dataType {
	name = feel.NormalizeName(name)
	if item, isList := strings.CutPrefix(name, "list<"); isList && strings.Count(name, "<") <= maxTypeDepth {
		return newNonNullListType(t.resolveType(m, strings.TrimSuffix(item, ">"), active))
	}
	if owner, definition := m.findItemDefinition(name); definition != nil && !slices.Contains(active, definition) && len(active) < maxTypeDepth {
		defined := t.resolveDefinition(owner, definition, append(active, definition))
		defined.name = cmp.Or(defined.name, definition.getName())
		return defined
	}
	localName := name[strings.LastIndexAny(name, ":}")+1:]
	builtinKind, isBuiltin := kindsByTypeName[strings.ToLower(strings.TrimPrefix(localName, "feel."))]
	switch {
	case !isBuiltin:
		return &dataType{kind: unsupportedKind, name: localName}
	case builtinKind == listKind:
		return newNonNullListType(&dataType{})
	}
	return &dataType{kind: builtinKind}
}

// maxTypeDepth limits the nesting of item definitions.
const maxTypeDepth = 20

// findItemDefinition returns the definition called name, which may be qualified by an import or,
// in DMN 1.1, by an XML namespace prefix. It also returns the model that has it.
func (m *model) findItemDefinition(name string) (*model, *element) {
	prefix, localName, isQualified := strings.Cut(name, ":")
	switch {
	case m.itemDefinitions[name] != nil:
		return m, m.itemDefinitions[name]
	case isQualified && prefix != "feel" && m.itemDefinitions[localName] != nil:
		return m, m.itemDefinitions[localName]
	}
	for _, importName := range slices.Sorted(maps.Keys(m.imports)) {
		imported := m.imports[importName]
		definition := imported.itemDefinitions[strings.TrimPrefix(name, importName+".")]
		definition = cmp.Or(definition, imported.itemDefinitions[localName])
		if definition != nil {
			return imported, definition
		}
	}
	return nil, nil
}

// resolveDefinition returns the type of an itemDefinition or an itemComponent of m.
func (t *translator) resolveDefinition(m *model, definition *element, active []*element) *dataType {
	t.addSteps(1)
	defined := t.resolveType(m, cmp.Or(definition.getChildText("typeRef"), definition.getAttribute("typeRef")), active)
	if components := definition.listChildren("itemComponent"); components != nil {
		defined = &dataType{kind: contextKind, name: definition.getName(), isFrame: true}
		for _, component := range components {
			defined.fields = append(defined.fields, member{name: component.getName(), dataType: t.resolveDefinition(m, component, active)})
		}
	}
	if definition.findChild("functionItem") != nil {
		defined = &dataType{kind: functionKind}
	}
	if constraint := definition.findChild("allowedValues", "typeConstraint"); constraint != nil {
		defined.allowedValues = m.constraints[constraint]
	}
	if definition.getAttribute("isCollection") == "true" {
		return newNonNullListType(defined)
	}
	return defined
}
