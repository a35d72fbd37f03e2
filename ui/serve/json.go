package serve

import (
	"encoding/json"

	"idss/consult/i18n"
	"idss/consult/service"
)

// encodeJSON returns content as one line of JSON, unless err is not nil.
func encodeJSON[T any](content T, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(content)
	if err != nil {
		return nil, service.NewInternalError(i18n.Printer{}, service.DescribeCause(err))
	}
	return append(encoded, '\n'), nil
}

// encodeFailure returns the JSON object that reports failure.
func encodeFailure(failure *service.Error) []byte {
	encoded, _ := encodeJSON(service.ErrorResponse{Error: failure}, nil) // encoding strings cannot fail
	return encoded
}

// convertError returns err in the form that a client receives, and logs the cause of an internal error.
func (c Config) convertError(printer i18n.Printer, err error) *service.Error {
	failure := service.ConvertRemoteError(printer, err)
	if failure.Code == service.Internal {
		c.Logger.Error("request failed", "cause", failure.Cause)
	}
	return failure
}
