// Package exchange holds what the readers of other tools' formats have in common.
package exchange

import "idss/kb/catalog"

// A SkippedItem is a part of a model that its translation lacks.
type SkippedItem struct {
	Name   string
	Reason catalog.Message
}
