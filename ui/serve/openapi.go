package serve

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// An openAPIDocument is an OpenAPI 3.1 document.
type openAPIDocument struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"info"`
	// Paths maps each path to its operations, by lower-case method.
	Paths      map[string]map[string]*operation `json:"paths"`
	Components struct {
		Schemas         map[string]*schema        `json:"schemas"`
		SecuritySchemes map[string]securityScheme `json:"securitySchemes,omitzero"`
	} `json:"components"`
	Security []securityRequirement `json:"security,omitzero"`
}

type securityScheme struct {
	Type   string `json:"type"`
	Scheme string `json:"scheme"`
}

type securityRequirement map[string][]string

type operation struct {
	ID          string                `json:"operationId"`
	Summary     string                `json:"summary"`
	Parameters  []parameter           `json:"parameters,omitzero"`
	RequestBody *payload              `json:"requestBody,omitzero"`
	Responses   map[string]*payload   `json:"responses"`
	Security    []securityRequirement `json:"security,omitzero"`
}

type parameter struct {
	Name       string  `json:"name"`
	In         string  `json:"in"`
	IsRequired bool    `json:"required,omitzero"`
	Schema     *schema `json:"schema"`
}

// A payload describes the body of a request or a response.
type payload struct {
	Description string               `json:"description"`
	Content     map[string]mediaType `json:"content,omitzero"`
}

type mediaType struct {
	Schema *schema `json:"schema"`
}

func newJSONPayload(description string, content *schema) *payload {
	return &payload{description, map[string]mediaType{"application/json": {content}}}
}

// addOperation adds an operation whose response 200 matches result, and returns it. It declares the
// parameters in path.
func (d *openAPIDocument) addOperation(method, path, id, summary string, result *schema) *operation {
	added := &operation{ID: id, Summary: summary, Responses: map[string]*payload{
		"200":     newJSONPayload("Success", result),
		"default": newJSONPayload("A failure", newReference("Error")),
	}}
	for segment := range strings.SplitSeq(path, "/") {
		if name, isParameter := strings.CutPrefix(segment, "{"); isParameter {
			added.Parameters = append(added.Parameters, parameter{strings.TrimSuffix(name, "}"), "path", true, newSchema("string", "")})
		}
	}
	added.Parameters = append(added.Parameters, parameter{Name: "lang", In: "query", Schema: newLanguageSchema()})
	if d.Paths[path] == nil {
		d.Paths[path] = map[string]*operation{}
	}
	d.Paths[path][strings.ToLower(method)] = added
	return added
}

func (h *httpHandler) getOpenAPI(request *apiRequest) (response, error) {
	d := &openAPIDocument{OpenAPI: "3.1.0", Paths: map[string]map[string]*operation{}}
	d.Info.Title = "idss"
	d.Info.Version = "1"
	d.Components.Schemas = map[string]*schema{"Error": newErrorSchema(), "Question": newQuestionSchema(), "Decision": newDecisionSchema(nil)}
	if h.Users != nil {
		d.Components.SecuritySchemes = map[string]securityScheme{"token": {"http", "bearer"}}
		d.Security = []securityRequirement{{"token": {}}}
	}
	healthCheck := d.addOperation(http.MethodGet, "/healthz", "checkHealth", "Whether the server is running", newSchema("object", "").withRequired("status", newSchema("string", "")))
	healthCheck.Security = []securityRequirement{}
	d.addOperation(http.MethodGet, "/v1/bases", "listBases", "The served bases", newSchema("object", "").withRequired("bases", newArraySchema(newBaseSchema(), "")))
	goal := newSchema("object", "").withRequired("name", newSchema("string", "")).withRequired("label", newSchema("string", ""))
	description := newBaseSchema().withRequired("goals", newArraySchema(goal, "")).withRequired("questions", newArraySchema(newReference("Question"), ""))
	d.addOperation(http.MethodGet, "/v1/bases/{base}", "describeBase", "A base's goals and questions", description)
	for _, version := range h.Registry.List() {
		described := version.Describe(request.printer)
		run := d.addOperation(http.MethodPost, "/v1/bases/"+url.PathEscape(version.Name)+"/run", "run_"+version.Name, described.Title, newDecisionSchema(version.Goals))
		run.RequestBody = newJSONPayload("The answers, and what to explain", newRequestSchema(newAnswersSchema(described.Questions)))
	}
	d.addCaseOperations()
	return encodeResult(d, nil)
}

func newBaseSchema() *schema {
	text := newSchema("string", "")
	return newSchema("object", "").withRequired("name", text).withRequired("title", text).withOptional("about", text).withRequired("fingerprint", text)
}

func newErrorSchema() *schema {
	var codes []string
	for code := range statusesByCode {
		codes = append(codes, string(code))
	}
	slices.Sort(codes)
	failure := newSchema("object", "").
		withRequired("code", newEnumSchema("", codes...)).
		withRequired("message", newSchema("string", "")).
		withRequired("fact", newSchema("string", "The path of the rejected answer.").orNull())
	return newSchema("object", "").withRequired("error", failure)
}
