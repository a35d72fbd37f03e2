package i18n

import (
	"errors"
	"io/fs"
	"strings"
	"syscall"

	"idss/kb/catalog"
	"idss/kb/value"
)

var systemErrorMessages = map[error]catalog.Message{
	fs.ErrNotExist:   catalog.SystemNotExist,
	fs.ErrPermission: catalog.SystemPermission,
	syscall.EISDIR:   catalog.SystemIsDirectory,
	syscall.ENOTDIR:  catalog.SystemNotDirectory,
	syscall.ENOSPC:   catalog.SystemDiskFull,
	syscall.EROFS:    catalog.SystemReadOnly,
}

// formatCause localizes err if it is a catalog error or a common file-system error, and otherwise
// returns its own message.
func (p Printer) formatCause(err error) string {
	if catalogErr, ok := errors.AsType[*catalog.Error](err); ok && catalogErr.Error() == err.Error() {
		return p.Sprintf(catalogErr.Message)
	}
	for target, message := range systemErrorMessages {
		if errors.Is(err, target) {
			return p.Sprintf(message)
		}
	}
	return value.SanitizeLine(err.Error())
}

// FormatBaseNotFound reports that no base is called name. It suggests nearest, or lists bundled if
// nearest is "".
func (p Printer) FormatBaseNotFound(name, nearest string, bundled []string) string {
	text := p.Sprintf(catalog.BaseNotFound, p.Sprintf(catalog.QuotedText, value.SanitizeLine(name)))
	if nearest != "" {
		return p.Sprintf(catalog.DidYouMean, text, value.SanitizeLine(nearest))
	}
	return p.Sprintf(catalog.HintBases, text, strings.Join(bundled, ", "))
}
