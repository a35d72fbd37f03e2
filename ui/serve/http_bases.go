package serve

import "idss/consult/service"

func (h *httpHandler) listBases(request *apiRequest) (response, error) {
	return encodeResult(h.Registry.Summarize(request.printer), nil)
}

func (h *httpHandler) describeBase(request *apiRequest) (response, error) {
	return encodeResult(h.Registry.Describe(service.Request{BaseName: request.PathValue("base"), Printer: request.printer}))
}

func (h *httpHandler) runBase(request *apiRequest) (response, error) {
	arguments, err := request.decodeBody(service.DecisionFields...)
	if err != nil {
		return response{}, err
	}
	arguments.BaseName = request.PathValue("base")
	return encodeResult(h.Registry.Run(request.ctx, arguments))
}
