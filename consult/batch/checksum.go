package batch

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"

	"idss/kb/atomicfile"
)

// An OutputChecksum detects edits to a text output, whose format can't hold a fingerprint as a
// workbook's can. It is kept in the user's cache, in one small file for each output path.
type OutputChecksum struct {
	hash.Hash32        // of the output that is being written
	recordPath  string // "" if there is no cache
}

// NewOutputChecksum returns the checksum of the output at outputPath, which is kept under
// cacheDirectory. cacheDirectory is "" if it is unknown.
func NewOutputChecksum(cacheDirectory, outputPath string) *OutputChecksum {
	c := &OutputChecksum{Hash32: crc32.NewIEEE()}
	resolvedPath, resolveErr := atomicfile.ResolvePath(outputPath)
	absolutePath, err := filepath.Abs(resolvedPath)
	if cacheDirectory != "" && resolveErr == nil && err == nil {
		c.recordPath = filepath.Join(cacheDirectory, "outputs", fmt.Sprintf("%x", sha256.Sum256([]byte(absolutePath))))
	}
	return c
}

// WasEdited reports whether a checksum was saved for the output, and the file at path doesn't have it.
func (c *OutputChecksum) WasEdited(path string) bool {
	saved, err := os.ReadFile(c.recordPath)
	if err != nil {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return true
	}
	defer file.Close()
	actual := crc32.NewIEEE()
	_, err = io.Copy(actual, file)
	return err != nil || string(saved) != formatChecksum(actual)
}

// Save records the checksum of what was written to c. A cache that can't be written is not an error,
// because the output itself is complete.
func (c *OutputChecksum) Save() {
	if c.recordPath != "" && os.MkdirAll(filepath.Dir(c.recordPath), 0o700) == nil {
		_ = os.WriteFile(c.recordPath, []byte(formatChecksum(c)), 0o600)
	}
}

func formatChecksum(checksum hash.Hash32) string { return fmt.Sprintf("%08x\n", checksum.Sum32()) }
