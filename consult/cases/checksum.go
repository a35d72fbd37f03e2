package cases

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"idss/kb/value"
)

// CRC-32C detects every single-bit error, and is fast enough to verify each row of a listing.
var checksumTable = crc32.MakeTable(crc32.Castagnoli)

// Checksum returns the value of the checksum column for summary's row of the cases table.
func (summary Summary) Checksum() uint32 {
	return crc32.Checksum(summary.encodeFields(), checksumTable)
}

// encodeFields returns the bytes that the checksum and the digest of summary cover.
func (summary Summary) encodeFields() []byte {
	encoded := make([]byte, 0, 512)
	for _, field := range []string{cmp.Or(summary.uniqueName, summary.Name), summary.Base, summary.Origin, summary.Title[0], summary.Title[1], summary.Headline[0], summary.Headline[1], string(summary.Status)} {
		encoded = binary.AppendVarint(encoded, int64(len(field)))
		encoded = append(encoded, field...)
	}
	encoded = binary.AppendVarint(encoded, summary.Created.UnixMilli())
	encoded = binary.AppendVarint(encoded, summary.Updated.UnixMilli())
	if summary.Metadata != "" || summary.Severity != value.NoSeverity { // a row from format 2 keeps its checksum
		encoded = append(encoded, byte(summary.Severity))
		encoded = append(encoded, summary.Metadata...)
	}
	if approval := summary.Approval; approval.Status != NotApproved { // a row from format 3 keeps its checksum
		encoded = fmt.Appendf(encoded, "\x00%q%q%d", approval.Status, approval.User, approval.Time.UnixMilli())
	}
	return encoded
}

// computeDocumentChecksum returns the checksum of a row of the states table. It includes
// summary.Created, so that the document of one case is not accepted for another.
func computeDocumentChecksum(summary Summary, revision int64, encodedDocument []byte) uint32 {
	prefix := binary.AppendVarint(nil, summary.Created.UnixMilli())
	prefix = binary.AppendVarint(prefix, revision)
	return crc32.Update(crc32.Checksum(prefix, checksumTable), checksumTable, encodedDocument)
}
