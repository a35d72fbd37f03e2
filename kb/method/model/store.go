package model

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"math"
	"slices"
)

// FormatVersion is the version of the model file format. It changes with any incompatible change
// to decoding.
const FormatVersion = 1

// headerFormat is the first line of a model file. The gob encodings of the Model and its predictor
// follow, then a SHA-256 checksum of everything before it.
const headerFormat = "idss model %d\n"

// computeFingerprint hashes every setting of config and every column name, level and cell of data.
// A stored model is up to date if its fingerprint matches.
func computeFingerprint(config Config, data Dataset) string {
	h := sha256.New()
	fmt.Fprintln(h, config.method, len(data.Inputs))
	for _, s := range config.Settings() {
		fmt.Fprintln(h, s.Name, s.Get())
	}
	var cells []byte
	for _, column := range data.listColumns() {
		fmt.Fprintf(h, "%q %q %d\n", column.Name, column.Levels, len(column.Values))
		cells = slices.Grow(cells[:0], 8*len(column.Values))
		for _, x := range column.Values {
			if math.IsNaN(x) {
				x = math.NaN() // canonicalize the bit pattern
			}
			cells = binary.LittleEndian.AppendUint64(cells, math.Float64bits(x))
		}
		h.Write(cells)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Encode serializes m in the format that Load reads.
func (m *Model) Encode() ([]byte, error) {
	buffer := bytes.NewBuffer(fmt.Appendf(nil, headerFormat, FormatVersion))
	encoder := gob.NewEncoder(buffer)
	if err := encoder.Encode(m); err != nil {
		return nil, err
	}
	if err := encoder.Encode(m.predictor); err != nil {
		return nil, err
	}
	sum := sha256.Sum256(buffer.Bytes())
	return append(buffer.Bytes(), sum[:]...), nil
}

// Load decodes and validates a stored model. Its error is a *VersionError or ErrCorrupt.
func Load(stored []byte) (*Model, error) {
	content := stored[:max(len(stored)-sha256.Size, 0)]
	r, version := bytes.NewReader(content), 0
	if _, err := fmt.Fscanf(r, headerFormat, &version); err != nil {
		return nil, ErrCorrupt
	}
	if version != FormatVersion {
		return nil, &VersionError{version}
	}
	m, decoder := &Model{}, gob.NewDecoder(r)
	if sum := sha256.Sum256(content); !bytes.HasSuffix(stored, sum[:]) || decoder.Decode(m) != nil {
		return nil, ErrCorrupt
	}
	newPredictor := m.Method.findSpec().newPredictor
	if newPredictor == nil {
		return nil, ErrCorrupt
	}
	m.predictor = newPredictor()
	if decoder.Decode(m.predictor) != nil || !m.isValid() {
		return nil, ErrCorrupt
	}
	return m, nil
}

// isValid reports whether a decoded model is internally consistent.
func (m *Model) isValid() bool {
	if m.Target == nil && m.Method.NeedsTarget() || m.Target != nil && m.countClasses() == 0 && !m.Method.SupportsRegression() {
		return false
	}
	return !slices.ContainsFunc(m.listFields(), func(f Field) bool { return len(f.Counts) != len(f.Levels) }) && m.predictor.isValidFor(m)
}
