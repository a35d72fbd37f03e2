package letter

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"idss/kb/catalog"
	"idss/kb/formula"
	"idss/kb/syntax"
	"idss/kb/value"
)

// maxStemBytes leaves room for a suffix and an extension within the usual limit of 255 bytes.
const maxStemBytes = 120

// parseOutputPath splits path into a directory and, if its last element has a formula, the pattern of each
// file's name.
func (t *Template) parseOutputPath(path string) (directory string, err error) {
	if err := t.CheckOutputPath(path); err != nil {
		return "", err
	}
	_, hasExtension := detectFormat(path)
	braceIndex := strings.IndexByte(path, '{')
	if braceIndex < 0 && hasExtension {
		return "", catalog.NewError(catalog.LetterOutputIsFile.Fill(path))
	}
	if braceIndex < 0 {
		return path, nil
	}
	directory, _ = filepath.Split(path[:braceIndex])
	pattern := path[len(directory):]
	if hasExtension {
		t.extension = filepath.Ext(pattern)
		pattern = strings.TrimSuffix(pattern, t.extension)
	}
	t.fileNamePattern = parseText(&syntax.File{Name: "--output", Text: pattern}, plainFormat)
	if literals := t.fileNamePattern.joinParts(func(int) string { return "" }); strings.ContainsAny(literals, `/\`) {
		return "", catalog.NewError(catalog.LetterFormulaInDirectory.Fill(path))
	}
	if directory == "" {
		return ".", nil
	}
	return directory, nil
}

// renderStem returns the unsanitized file name without its extension: that of the pattern, or else the
// value of the first metadata fact, or else "".
func (r renderer) renderStem() (string, error) {
	if r.fileNamePattern.parts != nil {
		texts, err := r.formatFormulas(r.fileNamePattern.formulas, r.formatNameValue)
		if err != nil {
			return "", err
		}
		return r.fileNamePattern.joinParts(func(index int) string { return texts[index] }), nil
	}
	if metadata := r.sess.Base.Metadata; len(metadata) > 0 {
		if x := r.sess.Eval.Root.Ref(metadata[0]).Value(); x.IsConcrete() {
			return r.formatNameValue(formula.NewFactRef(metadata[0]), x), nil
		}
	}
	return "", nil
}

// deviceNamePattern matches the names that Windows reserves, with any extension.
var deviceNamePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)`)
})

// sanitizeStem returns stem as one visible path element that is valid on Linux, macOS and Windows, or "".
func sanitizeStem(stem string) string {
	stem = strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || r == unicode.ReplacementChar || !unicode.IsGraphic(r) {
			return '_'
		}
		return r
	}, strings.Join(strings.Fields(value.Normalize(stem)), " "))
	stem = strings.TrimLeft(stem, ". -~")
	stem = strings.ToValidUTF8(stem[:min(len(stem), maxStemBytes)], "")
	stem = strings.TrimRight(stem, ". ")
	if deviceNamePattern().MatchString(stem) {
		return "_" + stem
	}
	return stem
}

// A nameSet holds the file names in use, folded as a case-insensitive file system folds them.
type nameSet map[string]bool

// reserveName returns an unused file name for the row at line. isRenamed is true if another row has stem.
func (s nameSet) reserveName(stem, extension string, line int) (name string, isRenamed bool) {
	stem = sanitizeStem(stem)
	if stem == "" {
		stem = fmt.Sprintf("row-%d", line)
	}
	for {
		key := norm.NFD.String(cases.Fold().String(strings.ToUpper(stem)))
		if !s[key] {
			s[key] = true
			return stem + extension, isRenamed
		}
		stem = fmt.Sprintf("%s-row-%d", stem, line)
		isRenamed = true
	}
}
