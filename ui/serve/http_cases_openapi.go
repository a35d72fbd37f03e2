package serve

import (
	"fmt"
	"net/http"

	"idss/consult/cases"
)

const casePath = "/v1/cases/{name}"

// addCaseOperations describes the routes of addCaseRoutes.
func (d *openAPIDocument) addCaseOperations() {
	d.Components.Schemas["CaseSummary"] = newCaseSummarySchema()
	d.Components.Schemas["CaseResult"] = newCaseResultSchema()
	d.addCaseListing()
	d.addCaseEditing()
	d.addCaseReview()
}

func (d *openAPIDocument) addCaseListing() {
	page := newSchema("object", "").
		withRequired("cases", newArraySchema(newReference("CaseSummary"), "Most recently updated first.")).
		withRequired("total_count", newSchema("integer", "The number of matching cases on all pages.")).
		withOptional("warning", newSchema("string", "Names the corrupt cases, which are not listed."))
	list := d.addOperation(http.MethodGet, "/v1/cases", "listCases", "The caller's cases, or all cases for an approver", page)
	list.Parameters = append(list.Parameters,
		parameter{Name: "search", In: "query", Schema: newSchema("string", "Words that must occur in the name, the result or a text answer.")},
		parameter{Name: "base", In: "query", Schema: newSchema("string", "The name of a base.")},
		parameter{Name: "offset", In: "query", Schema: newSchema("integer", "The number of cases to skip.")},
		parameter{Name: "limit", In: "query", Schema: newSchema("integer", fmt.Sprintf("The page size: %d by default, and at most %d.", defaultPageSize, maxPageSize))},
	)
}

func (d *openAPIDocument) addCaseEditing() {
	answers := newSchema("object", `Answers to add or change, as the base's run operation takes them. null means "don't know".`)
	create := d.addOperation(http.MethodPost, "/v1/cases", "createCase", "Save a new case", nil)
	create.RequestBody = newJSONPayload("The base, and the first answers", newRequestSchema(answers).
		withRequired("base", newSchema("string", "The name of a served base.")).
		withOptional("name", newSchema("string", "The name of the case. By default the server chooses one.")))
	create.replaceSuccess("201", newJSONPayload("The case is on disk", newReference("CaseResult")))

	merge := d.addOperation(http.MethodPost, casePath+"/answers", "mergeCaseAnswers", "Add or change answers", newReference("CaseResult"))
	merge.RequestBody = newJSONPayload("The answers, and what to explain", newRequestSchema(answers))

	deletion := d.addOperation(http.MethodDelete, casePath, "deleteCase", "Delete a case", nil)
	deletion.replaceSuccess("204", &payload{Description: "The case is deleted"})
}

func (d *openAPIDocument) addCaseReview() {
	details := newCaseResultSchema().
		withRequired("revision", newSchema("string", "Identifies this state of the case, for its approval.")).
		withOptional("saved_result", newSchema("object", "The saved result, if recomputing gives another.")).
		withOptional("warning", newSchema("string", "Why the audit log fails verification."))
	d.addOperation(http.MethodGet, casePath, "getCase", "A case's result and answers", details)
	d.addOperation(http.MethodGet, casePath+"/answers", "getCaseAnswers", "A case's answers", newSchema("object", "").withRequired("answers", newSavedAnswersSchema()))
	d.addOperation(http.MethodGet, casePath+"/history", "getCaseHistory", "A case's audit log", newArraySchema(newLogEntrySchema(), "Oldest first."))

	report := d.addOperation(http.MethodGet, casePath+"/report", "getCaseReport", "A case's report", nil)
	report.Parameters = append(report.Parameters, parameter{Name: "format", In: "query", Schema: newEnumSchema("html by default.", "html", "markdown")})
	text := mediaType{newSchema("string", "")}
	report.replaceSuccess("200", &payload{"The report", map[string]mediaType{"text/html": text, "text/markdown": text}})

	approve := d.addOperation(http.MethodPost, casePath+"/approve", "approveCase", "Sign off a case, as an approver", newReference("CaseSummary"))
	revision := newSchema("string", "The revision that was reviewed. A later edit makes the approval fail.")
	approve.RequestBody = newJSONPayload("What was reviewed", newSchema("object", "").withRequired("revision", revision))
}

// replaceSuccess replaces the response 200 of o.
func (o *operation) replaceSuccess(status string, success *payload) {
	delete(o.Responses, "200")
	o.Responses[status] = success
}

func newSavedAnswersSchema() *schema { return newSchema("object", "The saved answers, by path.") }

func newCaseResultSchema() *schema {
	return newDecisionSchema(nil).withRequired("case", newReference("CaseSummary")).withRequired("answers", newSavedAnswersSchema()).
		withOptional("base_changed", newSchema("boolean", "Whether the case has another version of its base than the one that is served."))
}

func newTimestampSchema() *schema { return &schema{Types: typeList{"string"}, Format: "date-time"} }

func newCaseSummarySchema() *schema {
	text := newSchema("string", "")
	approval := newSchema("object", "The last sign-off.").
		withRequired("status", newEnumSchema("", string(cases.Approved), string(cases.ApprovalVoided))).
		withRequired("user", text).
		withRequired("timestamp", newTimestampSchema())
	return newSchema("object", "").
		withRequired("name", text).
		withOptional("owner", newSchema("string", "The user who created the case. A case that was created locally has none.")).
		withRequired("base", text).
		withRequired("title", text).
		withRequired("status", text).
		withRequired("headline", text).
		withOptional("severity", text).
		withRequired("metadata", newSchema("object", "Formatted values, by fact.")).
		withRequired("created", newTimestampSchema()).
		withRequired("updated", newTimestampSchema()).
		withOptional("approval", approval)
}

func newLogEntrySchema() *schema {
	text := newSchema("string", "")
	anyValue := &schema{Types: typeList{"string", "number", "boolean", "object", "array", "null"}, Items: &schema{}}
	return newSchema("object", "").
		withRequired("timestamp", newTimestampSchema()).
		withRequired("user", text).
		withRequired("action", text).
		withRequired("fact", text).
		withRequired("old", anyValue).
		withRequired("new", anyValue).
		withRequired("reason", text).
		withRequired("fingerprint", text)
}
