package serve

import (
	"context"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"idss/consult/i18n"
	"idss/consult/service"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An apiRequest is an authenticated request whose body has been read. ctx has the timeout.
type apiRequest struct {
	*http.Request
	ctx     context.Context
	user    service.User
	printer i18n.Printer
	body    []byte
	// parameterNames holds the query parameters of the route, other than lang.
	parameterNames []string
}

// selectPrinter returns the printer for the query parameter lang, or else fallback.
func selectPrinter(r *http.Request, fallback i18n.Printer) i18n.Printer {
	if r.URL.RawQuery == "" || !r.URL.Query().Has("lang") {
		return fallback
	}
	return i18n.NewPrinter(r.URL.Query().Get("lang"))
}

// decodeBody returns the arguments in the body of r, whose keys must be among fieldNames. It sets r.printer to
// the language that they select.
func (r *apiRequest) decodeBody(fieldNames ...string) (service.Request, error) {
	arguments, err := service.DecodeRequest(r.printer, r.body, fieldNames...)
	r.printer = arguments.Printer
	return arguments, err
}

// parseCountParameter returns the non-negative query parameter called name, or fallback if it is absent.
func (r *apiRequest) parseCountParameter(name string, fallback int) (int, error) {
	text := r.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	count, err := strconv.Atoi(text)
	if err != nil || count < 0 {
		return 0, service.NewError(r.printer, service.InvalidRequest, catalog.ServiceInvalidField, r.printer.Quote(name))
	}
	return count, nil
}

// checkParameters returns an error if the route of r, if it has one, does not take a query parameter of r.
func (r *apiRequest) checkParameters() error {
	if r.URL.RawQuery == "" || r.Pattern == "/" {
		return nil
	}
	for name := range r.URL.Query() {
		if name != "lang" && !slices.Contains(r.parameterNames, name) {
			return service.NewError(r.printer, service.InvalidRequest, catalog.ServiceUnknownParameter, r.printer.Quote(name))
		}
	}
	_, err := r.parseEnumParameter("lang", value.LangCodes[:]...)
	return err
}

// parseEnumParameter returns the query parameter called name, which must be one of allowed, or "" if it is absent.
func (r *apiRequest) parseEnumParameter(name string, allowed ...string) (string, error) {
	text := r.URL.Query().Get(name)
	if text != "" && !slices.Contains(allowed, text) {
		return "", service.NewError(r.printer, service.InvalidRequest, catalog.ServiceInvalidParameter, r.printer.Quote(name), strings.Join(allowed, ", "))
	}
	return text, nil
}
