package serve

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"golang.org/x/crypto/ssh"

	"idss/kb/atomicfile"
	"idss/kb/catalog"
)

const defaultHostKeyName = "ssh_host_ed25519_key"

// loadHostKey returns the private host key in PEM format, and logs its fingerprint. It generates the
// key if its file does not exist.
func loadHostKey(config Config) ([]byte, error) {
	if config.HostKeyPath == "" && config.DataDirectory == "" {
		return nil, catalog.NewError(catalog.SSHNoHostKeyPath)
	}
	path := cmp.Or(config.HostKeyPath, filepath.Join(config.DataDirectory, defaultHostKeyName))
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		content, err = createHostKey(path)
	}
	if err != nil {
		return nil, err
	}
	signer, err := ssh.ParsePrivateKey(content)
	if err != nil {
		return nil, catalog.NewError(catalog.SSHInvalidHostKey.Fill(path))
	}
	config.Logger.Info("SSH host key", "path", path, "fingerprint", ssh.FingerprintSHA256(signer.PublicKey()))
	return content, nil
}

// createHostKey writes a new Ed25519 key to path with mode 0600, and returns the file's content.
func createHostKey(path string) ([]byte, error) {
	_, privateKey, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := ssh.MarshalPrivateKey(privateKey, "idss")
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return nil, err
	}
	content := pem.EncodeToMemory(block)
	return content, atomicfile.Write(context.Background(), atomicfile.Output{Path: path, Exclusive: true, Private: true, Content: content})
}
