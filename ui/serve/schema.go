package serve

import (
	"encoding/json"

	"idss/consult/session"
)

// A schema is a JSON Schema, as OpenAPI 3.1 and MCP use it.
type schema struct {
	Ref         string            `json:"$ref,omitzero"`
	Types       typeList          `json:"type,omitzero"`
	Description string            `json:"description,omitzero"`
	Format      string            `json:"format,omitzero"`
	Enum        []json.RawMessage `json:"enum,omitzero"`
	Minimum     json.RawMessage   `json:"minimum,omitzero"`
	Maximum     json.RawMessage   `json:"maximum,omitzero"`
	Items       *schema           `json:"items,omitzero"`
	// Properties maps each name to its *schema.
	Properties session.Object `json:"properties,omitzero"`
	Required   []string       `json:"required,omitzero"`
}

// A typeList holds the allowed JSON types. A single one is encoded as a string, which every client accepts.
type typeList []string

func (t typeList) MarshalJSON() ([]byte, error) {
	if len(t) == 1 {
		return json.Marshal(t[0])
	}
	return json.Marshal([]string(t))
}

func newSchema(jsonType, description string) *schema {
	return &schema{Types: typeList{jsonType}, Description: description}
}

func newArraySchema(items *schema, description string) *schema {
	return &schema{Types: typeList{"array"}, Items: items, Description: description}
}

func newReference(name string) *schema { return &schema{Ref: "#/components/schemas/" + name} }

func newEnumSchema(description string, texts ...string) *schema {
	s := newSchema("string", description)
	for _, text := range texts {
		encoded, _ := json.Marshal(text) // encoding a string cannot fail
		s.Enum = append(s.Enum, encoded)
	}
	return s
}

// withOptional adds a property to s, and returns s.
func (s *schema) withOptional(name string, property *schema) *schema {
	s.Properties.Add(name, property)
	return s
}

// withRequired is withOptional for a property that must be present.
func (s *schema) withRequired(name string, property *schema) *schema {
	s.Required = append(s.Required, name)
	return s.withOptional(name, property)
}

// orNull makes s also accept null, and returns s.
func (s *schema) orNull() *schema {
	s.Types = append(s.Types, "null")
	if s.Enum != nil {
		s.Enum = append(s.Enum, json.RawMessage("null"))
	}
	return s
}
