package serve

import (
	"maps"
	"net/http"

	"idss/consult/service"
)

// A response holds everything that is sent for one request.
type response struct {
	status      int
	contentType string
	header      http.Header // further fields; may be nil
	body        []byte
}

const jsonContentType = "application/json"

// encodeResult returns the response 200 with content as JSON, unless err is not nil.
func encodeResult[T any](content T, err error) (response, error) {
	body, err := encodeJSON(content, err)
	return response{status: http.StatusOK, contentType: jsonContentType, body: body}, err
}

var statusesByCode = map[service.ErrorCode]int{
	service.InvalidRequest: http.StatusBadRequest,
	service.Unauthorized:   http.StatusUnauthorized,
	service.Forbidden:      http.StatusForbidden,
	service.NotFound:       http.StatusNotFound,
	service.Conflict:       http.StatusConflict,
	service.TooLarge:       http.StatusRequestEntityTooLarge,
	service.InvalidAnswer:  http.StatusUnprocessableEntity,
	service.InvalidFile:    http.StatusUnprocessableEntity,
	service.Failed:         http.StatusUnprocessableEntity,
	service.Internal:       http.StatusInternalServerError,
	service.Timeout:        http.StatusServiceUnavailable,
	service.Overloaded:     http.StatusServiceUnavailable,
}

func newErrorResponse(failure *service.Error) response {
	result := response{status: statusesByCode[failure.Code], contentType: jsonContentType, body: encodeFailure(failure)}
	if failure.Code == service.Unauthorized {
		result.header = http.Header{"Www-Authenticate": {"Bearer"}}
	}
	return result
}

func (r response) write(w http.ResponseWriter) {
	header := w.Header()
	maps.Copy(header, r.header)
	if r.contentType != "" {
		header.Set("Content-Type", r.contentType)
	}
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	w.WriteHeader(r.status)
	_, _ = w.Write(r.body) // an error means that the client has disconnected
}
