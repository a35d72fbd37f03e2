package serve

import (
	"context"
	"errors"
	"net"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	"golang.org/x/net/netutil"
)

// SSH server limits.
const (
	// maxSSHConnections includes the connections that have not authenticated. Further clients wait to be accepted.
	maxSSHConnections   = 1000
	maxSSHSessions      = 500
	sshHandshakeTimeout = 30 * time.Second
	sshIdleTimeout      = 30 * time.Minute
	// sshCloseTimeout is how long a session that has to end may wait for its client.
	sshCloseTimeout = 5 * time.Second
)

// An sshServer runs the screens for each session of a known user.
type sshServer struct {
	Config
	// ctx is done when the server shuts down.
	ctx         context.Context
	idleTimeout time.Duration
	// sessionSlots has maxSSHSessions slots. A session holds one until its answers are saved.
	sessionSlots *slotPool
}

func newSSHServer(ctx context.Context, config Config) *sshServer {
	return &sshServer{Config: config, ctx: ctx, idleTimeout: sshIdleTimeout, sessionSlots: newSlotPool(maxSSHSessions)}
}

// serveSSH serves listener until ctx is done, and then waits until every session has saved its answers.
func serveSSH(ctx context.Context, listener net.Listener, config Config) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	return newSSHServer(ctx, config).serveListener(listener)
}

// serveListener accepts public keys and interactive sessions only. It registers no handler for
// passwords, port forwarding, subsystems or agents, so the library refuses them.
func (s *sshServer) serveListener(listener net.Listener) error {
	defer listener.Close()
	hostKey, err := loadHostKey(s.Config)
	if err != nil {
		return err
	}
	runScreens := func(ssh.Handler) ssh.Handler { return s.handleSession }
	server, err := wish.NewServer(
		wish.WithHostKeyPEM(hostKey), wish.WithVersion("idss"), wish.WithPublicKeyAuth(s.isKnownKey), wish.WithMiddleware(runScreens),
		wish.WithIdleTimeout(s.idleTimeout+2*sshCloseTimeout), // for a connection without a session, which gets no message
	)
	if err != nil {
		return err
	}
	server.HandshakeTimeout = sshHandshakeTimeout
	server.ConnectionFailedCallback = func(conn net.Conn, _ error) {
		s.Logger.Warn("SSH connection refused", "address", conn.RemoteAddr().String())
	}
	acceptErr := s.acceptConnections(server, netutil.LimitListener(listener, maxSSHConnections))
	return errors.Join(acceptErr, s.drainSessions(server))
}

// acceptConnections serves listener until it fails or s.ctx is done. It closes the listener itself,
// because the library's Shutdown races with a Serve that is still starting.
func (s *sshServer) acceptConnections(server *ssh.Server, listener net.Listener) error {
	stopWatching := context.AfterFunc(s.ctx, func() { _ = listener.Close() }) // Serve reports the closure
	defer stopWatching()
	err := server.Serve(listener)
	if s.ctx.Err() != nil {
		return nil
	}
	return err
}

func (s *sshServer) isKnownKey(_ ssh.Context, key ssh.PublicKey) bool {
	_, isKnown := s.Users.FindByKey(key.Marshal())
	return isKnown
}

// drainSessions closes server, and returns an error if a session is still running after DrainTimeout.
func (s *sshServer) drainSessions(server *ssh.Server) error {
	drainCtx, cancelDrain := context.WithTimeout(context.Background(), DrainTimeout)
	defer cancelDrain()
	closeCtx, cancelClose := context.WithTimeout(drainCtx, sshCloseTimeout)
	defer cancelClose()
	_ = server.Shutdown(closeCtx) // Close disconnects the clients that remain
	_ = server.Close()
	return s.sessionSlots.drain(drainCtx)
}
