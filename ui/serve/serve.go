// Package serve holds the network front ends: the screens over SSH, JSON over HTTP, and MCP. HTTP and MCP
// convert their protocols to calls of package service. SSH runs package tui for a remote user, with the served bases
// and that user's handle to the case store. Logs never hold an answer or a token.
package serve

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"idss/consult/cases"
	"idss/consult/i18n"
	"idss/consult/service"
)

// A Config holds what every front end needs.
type Config struct {
	Registry *service.Registry
	// Users is nil only if HTTP alone is served, on loopback. Every caller is then LocalUser.
	Users     *service.Users
	LocalUser service.User
	Store     *cases.Store
	Logger    *slog.Logger
	// Printer has the language of a caller who asks for none.
	Printer i18n.Printer
	Now     func() time.Time
	// DataDirectory holds the server's own files, such as its host key.
	DataDirectory string
	// HostKeyPath is the file of the SSH host key, or "" for the one in DataDirectory.
	HostKeyPath string
	// TLS, if not nil, turns HTTP into HTTPS.
	TLS *tls.Config
}

// Listeners holds the sockets to serve. Either may be nil.
type Listeners struct{ HTTP, SSH net.Listener }

// Timeouts and intervals.
const (
	// RequestTimeout limits the computation of one request.
	RequestTimeout = 20 * time.Second
	// DrainTimeout limits the wait for the requests in progress at shutdown.
	DrainTimeout   = RequestTimeout + 5*time.Second
	reloadInterval = 400 * time.Millisecond
)

// Run serves listeners, and reloads edited files, until ctx is done or a listener fails. It then
// completes the requests in progress, and closes the listeners.
func Run(ctx context.Context, listeners Listeners, config Config) error {
	group, ctx := errgroup.WithContext(ctx)
	if listeners.HTTP != nil {
		config.Logger.Info("serving HTTP", "address", listeners.HTTP.Addr().String(), "tls", config.TLS != nil)
		group.Go(func() error { return serveHTTP(ctx, listeners.HTTP, config) })
	}
	if listeners.SSH != nil {
		config.Logger.Info("serving SSH", "address", listeners.SSH.Addr().String())
		group.Go(func() error { return serveSSH(ctx, listeners.SSH, config) })
	}
	watchFiles(ctx, config)
	return group.Wait()
}

// watchFiles reloads the bases and the users until ctx is done. A base's tests may be slow, and must
// not delay another base or the revocation of a credential.
func watchFiles(ctx context.Context, config Config) {
	poll := func(reload func()) {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(reloadInterval):
				reload()
			}
		}
	}
	var pollers sync.WaitGroup
	config.Registry.LogWarnings(config.Logger)
	for _, name := range config.Registry.Names {
		pollers.Go(func() { poll(func() { config.Registry.Reload(ctx, name, config.Logger) }) })
	}
	if config.Users != nil {
		pollers.Go(func() { poll(func() { config.Users.Reload(config.Logger) }) })
	}
	pollers.Wait()
}

// ResolveAddress resolves text, such as ":8080". An address with no host means loopback.
func ResolveAddress(text string) (*net.TCPAddr, error) {
	if !strings.Contains(text, ":") {
		text = ":" + text
	}
	address, err := net.ResolveTCPAddr("tcp", text)
	if err == nil && address.IP == nil {
		address.IP = net.IPv4(127, 0, 0, 1)
	}
	return address, err
}
