// Package knowledge holds the bundled bases and their data.
package knowledge

import "embed"

// Files holds each base as NAME.toml, the files that they include in parts, and their data in data.
//
//go:embed *.toml data parts
var Files embed.FS
