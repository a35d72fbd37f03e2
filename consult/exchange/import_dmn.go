package exchange

import (
	"os"
	"path/filepath"

	"idss/kb/exchange/dmn"
)

// ImportDMN translates the DMN model at path. It reads nothing outside that file's directory, even
// through a symbolic link. The translation's Files are paths like path.
func ImportDMN(path string) (*dmn.Translation, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, err
	}
	directory := filepath.Dir(path)
	root, err := os.OpenRoot(directory)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return dmn.Translate(root.FS(), directory, filepath.Base(path))
}
