package cli

import (
	"crypto/tls"
	"log/slog"
	"net"

	"github.com/spf13/cobra"

	"idss/consult/service"
	"idss/kb/catalog"
	"idss/ui/serve"
	"idss/ui/signals"
)

type serveOptions struct {
	*app
	httpAddress, sshAddress             string
	usersPath, certificatePath, keyPath string
	hostKeyPath                         string
}

func newServeCommand(a *app) *cobra.Command {
	o := &serveOptions{app: a}
	cmd := &cobra.Command{
		Use:   "serve BASE...",
		Short: a.printer.Sprintf(catalog.ServeSummary),
		Example: `  idss serve loan --http :8080
  idss serve loan policy.toml --ssh 0.0.0.0:2222 --users users.toml`,
		Long:              a.printer.Sprintf(catalog.ServeDetails),
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completer{a}.completeBase,
		RunE:              func(_ *cobra.Command, baseNames []string) error { return o.serveBases(baseNames) },
	}
	flags := cmd.Flags()
	flags.StringVar(&o.httpAddress, "http", "", a.printer.Sprintf(catalog.FlagServeHTTP))
	flags.StringVar(&o.sshAddress, "ssh", "", a.printer.Sprintf(catalog.FlagServeSSH))
	flags.StringVar(&o.hostKeyPath, "host-key", "", a.printer.Sprintf(catalog.FlagServeHostKey))
	flags.StringVar(&o.usersPath, "users", "", a.printer.Sprintf(catalog.FlagServeUsers))
	flags.StringVar(&o.certificatePath, "tls-cert", "", a.printer.Sprintf(catalog.FlagServeTLSCert))
	flags.StringVar(&o.keyPath, "tls-key", "", a.printer.Sprintf(catalog.FlagServeTLSKey))
	return cmd
}

// serveBases serves the bases called baseNames until a signal arrives.
func (o *serveOptions) serveBases(baseNames []string) (err error) {
	switch {
	case o.httpAddress == "" && o.sshAddress == "":
		return usageErrorf(catalog.UsageServeNoAddress)
	case o.sshAddress != "" && o.usersPath == "":
		return usageErrorf(catalog.UsageServeUsers, "--ssh")
	case (o.certificatePath == "") != (o.keyPath == "") || o.keyPath != "" && o.httpAddress == "":
		return usageErrorf(catalog.UsageServeTLS)
	}
	config, err := o.newServerConfig(baseNames)
	if err != nil {
		return err
	}
	config.HostKeyPath = o.hostKeyPath
	if err := o.loadCredentials(&config); err != nil {
		return err
	}
	var listeners serve.Listeners
	listeners.HTTP, err = o.listen(o.httpAddress)
	if err != nil {
		return err
	}
	if listeners.HTTP != nil {
		defer listeners.HTTP.Close()
	}
	listeners.SSH, err = o.listen(o.sshAddress)
	if err != nil {
		return err
	}
	if listeners.SSH == nil { // without interviews the live heap is small, as in a batch
		restoreGC := reduceGCFrequency()
		defer restoreGC()
	}
	signals.ExtendShutdownTimeout(serve.DrainTimeout)
	return serve.Run(o.ctx, listeners, config)
}

// newServerConfig loads the bases called baseNames. The server logs to stderr.
func (a *app) newServerConfig(baseNames []string) (serve.Config, error) {
	a.library.HidesDirectories = true
	registry, err := service.OpenRegistry(a.ctx, a.library, baseNames)
	config := serve.Config{
		Registry: registry, LocalUser: service.User{Name: a.userName}, Store: a.store, Printer: a.printer, Now: a.now,
		Logger: slog.New(slog.NewTextHandler(a.stderr, nil)), DataDirectory: a.dataDirectory,
	}
	if a.json {
		config.Logger = slog.New(slog.NewJSONHandler(a.stderr, nil))
	}
	return config, err
}

// loadCredentials adds the users and the certificate to config, where the flags name them.
func (o *serveOptions) loadCredentials(config *serve.Config) (err error) {
	if o.usersPath != "" {
		config.Users, err = service.LoadUsers(o.usersPath)
	}
	if err != nil || o.keyPath == "" {
		return err
	}
	certificate, err := tls.LoadX509KeyPair(o.certificatePath, o.keyPath)
	config.TLS = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
	return err
}

// listen opens the address in text, or returns nil if that is "". Without users it must be loopback.
func (o *serveOptions) listen(text string) (net.Listener, error) {
	if text == "" {
		return nil, nil
	}
	address, err := serve.ResolveAddress(text)
	switch {
	case err != nil:
		return nil, usageErrorf(catalog.UsageServeAddress, text)
	case !address.IP.IsLoopback() && o.usersPath == "":
		return nil, usageErrorf(catalog.UsageServeUsers, text)
	}
	return new(net.ListenConfig).Listen(o.ctx, "tcp", address.String())
}
