package serve

import (
	"net/http"
	"net/url"

	"idss/consult/cases"
	"idss/consult/service"
)

// caseEndpoints handles the requests for saved cases.
type caseEndpoints struct{ cases *service.Cases }

func (h *httpHandler) addCaseRoutes() {
	e := caseEndpoints{service.NewCases(h.Registry, h.Store)}
	h.handle("GET /v1/cases", e.listCases, "search", "base", "offset", "limit")
	h.handle("POST /v1/cases", e.createCase)
	h.handle("GET /v1/cases/{name}", e.getCase)
	h.handle("DELETE /v1/cases/{name}", e.deleteCase)
	h.handle("GET /v1/cases/{name}/answers", e.getAnswers)
	h.handle("POST /v1/cases/{name}/answers", e.mergeAnswers)
	h.handle("GET /v1/cases/{name}/history", e.getHistory)
	h.handle("GET /v1/cases/{name}/report", e.getReport, "format")
	h.handle("POST /v1/cases/{name}/approve", e.approveCase)
}

func (e caseEndpoints) getUserCases(request *apiRequest) service.UserCases {
	return e.cases.ForUser(request.ctx, request.user, request.printer)
}

// Sizes of a page of cases.
const defaultPageSize, maxPageSize = 100, 1000

func (e caseEndpoints) listCases(request *apiRequest) (response, error) {
	offset, err := request.parseCountParameter("offset", 0)
	if err != nil {
		return response{}, err
	}
	limit, err := request.parseCountParameter("limit", defaultPageSize)
	if err != nil {
		return response{}, err
	}
	parameters := request.URL.Query()
	filter := cases.Filter{Words: parameters.Get("search"), Base: parameters.Get("base"), Offset: offset, Limit: min(limit, maxPageSize)}
	return encodeResult(e.getUserCases(request).List(filter))
}

func (e caseEndpoints) createCase(request *apiRequest) (response, error) {
	arguments, err := request.decodeBody(append([]string{"base", "name"}, service.DecisionFields...)...)
	if err != nil {
		return response{}, err
	}
	created, err := e.getUserCases(request).Create(arguments)
	result, err := encodeResult(created, err)
	if err == nil {
		result.status = http.StatusCreated
		result.header = http.Header{"Location": {"/v1/cases/" + url.PathEscape(created.Case.Name)}}
	}
	return result, err
}

func (e caseEndpoints) getCase(request *apiRequest) (response, error) {
	return encodeResult(e.getUserCases(request).Get(request.PathValue("name")))
}

func (e caseEndpoints) deleteCase(request *apiRequest) (response, error) {
	return response{status: http.StatusNoContent}, e.getUserCases(request).Delete(request.PathValue("name"))
}

func (e caseEndpoints) getAnswers(request *apiRequest) (response, error) {
	return encodeResult(e.getUserCases(request).GetAnswers(request.PathValue("name")))
}

func (e caseEndpoints) mergeAnswers(request *apiRequest) (response, error) {
	arguments, err := request.decodeBody(service.DecisionFields...)
	if err != nil {
		return response{}, err
	}
	return encodeResult(e.getUserCases(request).MergeAnswers(request.PathValue("name"), arguments))
}

func (e caseEndpoints) getHistory(request *apiRequest) (response, error) {
	return encodeResult(e.getUserCases(request).GetHistory(request.PathValue("name")))
}

// reportPolicy allows a report only its own inline styles, and gives it an origin of its own.
const reportPolicy = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; sandbox"

func (e caseEndpoints) getReport(request *apiRequest) (response, error) {
	format, err := request.parseEnumParameter("format", "html", "markdown")
	if err != nil {
		return response{}, err
	}
	report, err := e.getUserCases(request).BuildReport(request.PathValue("name"))
	if err != nil {
		return response{}, err
	}
	header := http.Header{"Content-Security-Policy": {reportPolicy}}
	if format == "markdown" || format == "" && request.Header.Get("Accept") == "text/markdown" {
		return response{http.StatusOK, "text/markdown; charset=utf-8", header, []byte(report.RenderMarkdown())}, nil
	}
	return response{http.StatusOK, "text/html; charset=utf-8", header, []byte(report.RenderHTML())}, nil
}

func (e caseEndpoints) approveCase(request *apiRequest) (response, error) {
	arguments, err := request.decodeBody("revision")
	if err != nil {
		return response{}, err
	}
	return encodeResult(e.getUserCases(request).Approve(request.PathValue("name"), arguments))
}
