package serve

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"idss/consult/service"
	"idss/kb/catalog"
)

// HTTP server limits.
const (
	maxBodyBytes   = 4 << 20
	maxHeaderBytes = 64 << 10
	// A request in progress holds one of requestSlotCount slots for each started slotBodyBytes of its body, and
	// at least one. That bounds their memory.
	requestSlotCount = 512
	slotBodyBytes    = 256 << 10
	readTimeout      = 20 * time.Second
	idleTimeout      = 2 * time.Minute
)

// serveHTTP serves listener until ctx is done, and then waits for the requests in progress.
func serveHTTP(ctx context.Context, listener net.Listener, config Config) error {
	server := &http.Server{
		Handler: newHTTPHandler(config), MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: readTimeout, WriteTimeout: readTimeout + 2*RequestTimeout, IdleTimeout: idleTimeout,
		ErrorLog: slog.NewLogLogger(config.Logger.Handler(), slog.LevelWarn),
	}
	if config.TLS != nil {
		listener = tls.NewListener(listener, config.TLS)
	}
	failure := make(chan error, 1)
	go func() { failure <- server.Serve(listener) }()
	select {
	case err := <-failure:
		return err
	case <-ctx.Done():
	}
	drainCtx, cancel := context.WithTimeout(context.WithoutCancel(ctx), DrainTimeout)
	defer cancel()
	if err := server.Shutdown(drainCtx); err != nil {
		return errors.Join(err, server.Close())
	}
	return nil
}

// An httpHandler authenticates, limits and routes every request.
type httpHandler struct {
	Config
	mux          *http.ServeMux
	origins      http.CrossOriginProtection
	requestSlots *slotPool
}

// An endpoint handles a request. Its error is passed to service.ConvertRemoteError.
type endpoint func(request *apiRequest) (response, error)

func newHTTPHandler(config Config) http.Handler {
	h := &httpHandler{Config: config, mux: http.NewServeMux(), requestSlots: newSlotPool(requestSlotCount)}
	h.mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		result, _ := encodeResult(health{"ok"}, nil) // encoding a string cannot fail
		result.write(w)
	})
	h.handle("GET /openapi.json", h.getOpenAPI)
	h.handle("GET /v1/bases", h.listBases)
	h.handle("GET /v1/bases/{base}", h.describeBase)
	h.handle("POST /v1/bases/{base}/run", h.runBase)
	h.addCaseRoutes()
	h.handle("/", h.rejectRoute)
	return h.mux
}

type health struct {
	Status string `json:"status"`
}

// handle routes pattern to handler. The log has the pattern rather than the path, since a case's name
// is often an answer. parameterNames holds the route's query parameters, other than lang.
func (h *httpHandler) handle(pattern string, handler endpoint, parameterNames ...string) {
	h.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		start := time.Now()
		request := &apiRequest{Request: r, printer: selectPrinter(r, h.Printer), parameterNames: parameterNames}
		result, err := h.handleWithLimits(w, request, handler)
		if err != nil {
			result = newErrorResponse(h.convertError(request.printer, err))
		}
		result.write(w)
		h.Logger.LogAttrs(r.Context(), slog.LevelInfo, "request", slog.String("route", pattern), slog.Int("status", result.status),
			slog.String("user", request.user.Name), slog.Duration("duration", time.Since(start)))
	})
}

// handleWithLimits calls handler if request is allowed and within the limits.
func (h *httpHandler) handleWithLimits(w http.ResponseWriter, request *apiRequest, handler endpoint) (result response, err error) {
	if err := h.checkOrigin(request); err != nil {
		return response{}, err
	}
	if err := h.authenticate(request); err != nil {
		return response{}, err
	}
	if err := request.checkParameters(); err != nil {
		return response{}, err
	}
	slotCount, err := h.readBody(request, http.MaxBytesReader(w, request.Body, maxBodyBytes))
	defer h.requestSlots.release(request.user.Name, slotCount)
	if err != nil {
		return response{}, err
	}
	ctx, cancel := context.WithTimeout(request.Context(), RequestTimeout)
	defer cancel()
	defer service.RecoverPanic(h.Logger, func() { err = service.NewInternalError(request.printer, "panic") })
	request.ctx = ctx
	return handler(request)
}

// readBody sets request.body, and acquires its slots as it reads body. The caller must release slotCount slots,
// even after an error.
func (h *httpHandler) readBody(request *apiRequest, body io.Reader) (slotCount int64, err error) {
	var buffer bytes.Buffer
	for err == nil {
		if !h.requestSlots.tryAcquire(request.user.Name, 1) {
			return slotCount, service.NewError(request.printer, service.Overloaded, catalog.ServiceOverloaded)
		}
		slotCount++
		_, err = io.CopyN(&buffer, body, slotBodyBytes)
	}
	request.body = buffer.Bytes()
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return slotCount, service.NewError(request.printer, service.TooLarge, catalog.ServiceTooLarge, maxBodyBytes)
	}
	if !errors.Is(err, io.EOF) {
		return slotCount, &service.Error{Code: service.InvalidRequest, Message: err.Error()}
	}
	return slotCount, nil
}

// checkOrigin returns an error if a browser sent request for a page of another site.
func (h *httpHandler) checkOrigin(request *apiRequest) error {
	// CrossOriginProtection exempts GET, but a GET returns case data, so check it as a POST.
	asPost := *request.Request
	asPost.Method = http.MethodPost
	// Without tokens, a page could also reach loopback through a name of its own that resolves to it.
	if h.origins.Check(&asPost) != nil || h.Users == nil && !isLoopbackHost(request.Host) {
		return service.NewError(request.printer, service.Forbidden, catalog.ServiceCrossOrigin)
	}
	return nil
}

// authenticate sets request.user, or returns an error if its token is unknown.
func (h *httpHandler) authenticate(request *apiRequest) error {
	if h.Users == nil {
		request.user = h.LocalUser
		return nil
	}
	scheme, token, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	user, isKnown := h.Users.FindByToken(strings.TrimSpace(token))
	if !isKnown || !strings.EqualFold(scheme, "Bearer") {
		return service.NewError(request.printer, service.Unauthorized, catalog.ServiceUnauthorized)
	}
	request.user = user
	return nil
}

func isLoopbackHost(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

// rejectRoute handles a request that matches no route, with 405 if another method would.
func (h *httpHandler) rejectRoute(request *apiRequest) (response, error) {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		other := *request.Request
		other.Method = method
		if _, pattern := h.mux.Handler(&other); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if allowed == nil {
		return response{}, service.NewError(request.printer, service.NotFound, catalog.ServiceUnknownRoute)
	}
	methods := strings.Join(allowed, ", ")
	result := newErrorResponse(service.NewError(request.printer, service.NotFound, catalog.ServiceWrongMethod, methods))
	result.status = http.StatusMethodNotAllowed
	result.header = http.Header{"Allow": {methods}}
	return result, nil
}
