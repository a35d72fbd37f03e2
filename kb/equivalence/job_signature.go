package equivalence

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"reflect"
	"slices"
	"strings"

	"idss/kb"
	"idss/kb/formula"
	"idss/kb/method/model"
	"idss/kb/syntax"
	"idss/kb/value"
)

// writeJob writes the job of fact, the content of its data file, and the names under which that
// file's columns are found.
func (s *signatureWriter) writeJob(fact *kb.Fact) {
	s.writeSpecification(fact.Job)
	source := fact.GetInputTable()
	if source == nil {
		return
	}
	s.writeFileHash(source.File)
	if frame := fact.RecordFrame(); frame != nil {
		for _, field := range frame.Questions {
			s.writeFact(field)
			s.writeDefault(field)
			s.writeNode(field.IfBlank)
			s.writeDomain(field.Domain)
			s.text = fmt.Append(s.text, field.ListNames(), field.Unit)
		}
	}
}

// writeFileHash writes the hash of the base's file at path. A path that names no file, such as a
// database URL, means the same in both versions. An unreadable file equals no file of another base.
func (s *signatureWriter) writeFileHash(path string) {
	hash, err := hashFile(s.base.SourceRoot.FS, path)
	switch {
	case err == nil:
		s.text = append(s.text, hash...)
	case !errors.Is(err, fs.ErrNotExist) && !strings.Contains(path, "://"):
		s.text = fmt.Appendf(s.text, "%p", s.base)
	}
}

func hashFile(files fs.FS, path string) ([]byte, error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return hash.Sum(nil), err
}

// writeSpecification writes the exported fields of a job or a formula's extension. It uses
// reflection, so it covers a new kind of job, or a new setting. An unexported field must be derived
// from exported ones.
func (s *signatureWriter) writeSpecification(specification any) {
	specificationWriter{s}.write(reflect.ValueOf(specification))
}

type specificationWriter struct{ *signatureWriter }

func (w specificationWriter) write(v reflect.Value) {
	if !v.IsValid() || v.IsZero() {
		w.writeInt(0)
		return
	}
	switch typed := v.Interface().(type) {
	case syntax.Span, value.LocalizedText, kb.Text, *model.Cache: // these affect no value
	case *kb.FunctionTable: // the call that fails if no row matches; the rows are in the function's body
		w.writeString(typed.ExtensionName())
	case *kb.Fact:
		w.writeFact(typed)
	case *kb.Frame:
		w.writeString(typed.Name)
	case *formula.Node:
		w.writeNode(typed)
	case value.Type:
		w.writeType(typed)
	case value.Value:
		w.writeValue(typed)
	case []float64:
		w.text = fmt.Append(w.text, typed)
	default:
		w.writeByKind(v)
	}
}

func (w specificationWriter) writeByKind(v reflect.Value) {
	switch v.Kind() {
	case reflect.Interface:
		w.writeString(v.Elem().Type().String())
		w.write(v.Elem())
	case reflect.Pointer:
		number, isVisited := w.pointerNumbers[v.Interface()]
		w.writeInt(number)
		if !isVisited {
			w.pointerNumbers[v.Interface()] = len(w.pointerNumbers) + 1
			w.write(v.Elem())
		}
	case reflect.Struct:
		for field, fieldValue := range v.Fields() {
			if field.IsExported() {
				w.write(fieldValue)
			}
		}
	case reflect.Slice, reflect.Array:
		w.writeInt(v.Len())
		for i := range v.Len() {
			w.write(v.Index(i))
		}
	case reflect.Map:
		w.writeMap(v)
	default:
		w.writeString(fmt.Sprint(v.Interface()))
	}
}

// writeMap writes the entries of the map v in a deterministic order.
func (w specificationWriter) writeMap(v reflect.Value) {
	var entries []string
	pointerNumbers := w.pointerNumbers
	for key, item := range v.Seq2() {
		w.pointerNumbers = maps.Clone(pointerNumbers) // so that no entry depends on the iteration order
		start := len(w.text)
		w.writeSpecification(key.Interface())
		w.writeSpecification(item.Interface())
		entries = append(entries, string(w.text[start:]))
		w.text = w.text[:start]
	}
	w.pointerNumbers = pointerNumbers
	slices.Sort(entries)
	w.text = fmt.Append(w.text, entries)
}
