package cases

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"

	"idss/consult/datafile"
	"idss/consult/session"
	"idss/consult/valuecodec"
	"idss/kb"
	"idss/kb/data"
	"idss/kb/value"
)

// A document is the stored JSON form of a case. It refers to large contents by hash.
type document struct {
	Main  string            `json:"main"`
	Files map[string]string `json:"files"` // hashes of the base's files, by path
	// Extracts maps the path of one of Files to the hash of the extract that is stored instead.
	Extracts   map[string]string       `json:"extracts,omitempty"`
	UserFiles  map[string]userFile     `json:"picked,omitempty"`
	Answers    valuecodec.Record       `json:"answers"`
	Overrides  valuecodec.Record       `json:"overrides,omitempty"`
	Sources    map[string]storedSource `json:"sources,omitempty"` // by the path of the answer
	Goals      []string                `json:"goals,omitempty"`
	Filling    []string                `json:"filling,omitempty"`
	Results    []storedResult          `json:"results,omitempty"`
	Conclusion Conclusion              `json:"conclusion"`
	// NameStem is the name that the first metadata answer gives. If IsNameAutomatic is true, a
	// change to it renames the case.
	NameStem        string `json:"name_stem,omitempty"`
	IsNameAutomatic bool   `json:"is_name_automatic,omitzero"`
}

// A userFile describes a data file that replaces a sample. Content is a hash.
type userFile struct {
	Name string `json:"name"`
	Path string `json:"path"`
	kb.FileOptions
	Content string `json:"content"`
}

// getCustomGoalNames returns the names of state.Goals, or nil if they are the base's own
// goals.
func getCustomGoalNames(state session.Snapshot) (names []string) {
	if !slices.Equal(state.Goals, state.Base.Goals) {
		for _, fact := range state.Goals {
			names = append(names, fact.Name)
		}
	}
	return names
}

// A blob is a byte string with its SHA-256 hash in hexadecimal.
type blob struct {
	hash  string
	bytes []byte
}

func newBlob(bytes []byte) blob { return blob{fmt.Sprintf("%x", sha256.Sum256(bytes)), bytes} }

// getContentHash returns the hash of what is stored for the base's file at path.
func (doc *document) getContentHash(path string) string {
	return cmp.Or(doc.Extracts[path], doc.Files[path])
}

// hashSources returns the hash and the bytes of each file of base, by path. For an extract in
// a saved case, it returns the hash of the original file.
func hashSources(base *kb.Base) (files map[string]string, sources map[string][]byte, err error) {
	sources, err = base.ReadSourceFiles()
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, nil, &Error{ErrTooLarge, e.Path}
	}
	files = map[string]string{}
	for name, bytes := range sources {
		hash, isExtract := data.ReadSourceHash(bytes)
		if !isExtract || !base.SourceRoot.IsArchived {
			hash = newBlob(bytes).hash
		}
		files[name] = hash
	}
	return files, sources, err
}

// ComputeFingerprint returns a hash of all the knowledge and data files of base. It is the
// SHA-256 of the output of sha256sum for those files, sorted by path.
func ComputeFingerprint(base *kb.Base) (string, error) {
	files, _, err := hashSources(base)
	if err != nil {
		return "", err
	}
	return fingerprintFiles(files), nil
}

// fingerprintFiles is [ComputeFingerprint] for a map from path to hash.
func fingerprintFiles(files map[string]string) string {
	var lines []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		lines = fmt.Appendf(lines, "%s  %s\n", files[name], name)
	}
	return newBlob(lines).hash
}

// A documentEncoder encodes successive snapshots of one session. It caches large contents,
// which seldom change, so that each is encoded and hashed once.
type documentEncoder struct {
	base                 *kb.Base
	files                map[string]string
	extracts             map[string]string
	sources              map[string][]byte // by hash
	previousCache, cache map[any]blob      // keyed by the pointer or value that was encoded
	// contents holds everything that the last document refers to, by hash.
	contents map[string][]byte
}

// maxInlineItems is the length of the longest list that is stored inside a document.
const maxInlineItems = 200

// addContent adds a blob to e.contents and returns its hash. It calls encode only if key was
// not cached for the previous document.
func (e *documentEncoder) addContent(key any, encode func() ([]byte, error)) (string, error) {
	cached, ok := e.previousCache[key]
	if !ok {
		encoded, err := encode()
		if err != nil {
			return "", err
		}
		cached = newBlob(encoded)
	}
	e.cache[key] = cached
	e.contents[cached.hash] = cached.bytes
	return cached.hash, nil
}

// setBase resets the encoder to the files of base. Of each data file it keeps only the used
// part.
func (e *documentEncoder) setBase(base *kb.Base) error {
	files, sources, err := hashSources(base)
	if err != nil {
		return err
	}
	next := documentEncoder{base: base, files: files, extracts: map[string]string{}, sources: map[string][]byte{}}
	for path, source := range sources {
		kept, err := extractBaseFile(base, path, source)
		if err != nil {
			return err
		}
		hash := newBlob(kept).hash
		next.sources[hash] = kept
		if hash != files[path] {
			next.extracts[path] = hash
		}
	}
	*e = next
	return nil
}

// encodeDocument encodes state, whose data files are dataFiles, and fills e.contents.
func (e *documentEncoder) encodeDocument(state session.Snapshot, dataFiles *datafile.Set) (doc document, err error) {
	if e.base != state.Base {
		if err := e.setBase(state.Base); err != nil {
			return doc, err
		}
	}
	e.previousCache = e.cache
	e.cache = map[any]blob{}
	e.contents = maps.Clone(e.sources)
	doc = document{Main: state.Base.SourceRoot.MainFile, Files: e.files, Extracts: e.extracts, Overrides: valuecodec.EncodeRecord(state.Base.Root, state.Overrides), Goals: getCustomGoalNames(state), Filling: state.OpenLists}
	doc.Sources = encodeSources(state.Sources)
	var errs [3]error
	doc.Answers, errs[0] = e.encodeAnswers(state)
	doc.UserFiles, errs[1] = e.encodeUserFiles(state, dataFiles)
	doc.Results, errs[2] = e.encodeResults(state, dataFiles)
	return doc, errors.Join(errs[:]...)
}

// encodeAnswers encodes state.Answers. A list longer than maxInlineItems becomes a content
// reference.
func (e *documentEncoder) encodeAnswers(state session.Snapshot) (valuecodec.Record, error) {
	record := valuecodec.Record{}
	for slot, v := range state.Answers {
		switch fact := state.Base.Root.Facts[slot]; {
		case len(v.Items()) > maxInlineItems:
			hash, err := e.addContent(v, func() ([]byte, error) { return json.Marshal(valuecodec.Encode(&fact.FormatSpec, v)) })
			if err != nil {
				return nil, err
			}
			record[fact.Name] = valuecodec.Value{Kind: valuecodec.KindContentRef, Text: hash}
		case v != value.Value{}:
			record[fact.Name] = valuecodec.Encode(&fact.FormatSpec, v)
		}
	}
	return record, nil
}

// encodeUserFiles stores an extract of each file that replaces a sample, and returns their entries
// by the sample's path. It fails if a file was too large to keep.
func (e *documentEncoder) encodeUserFiles(state session.Snapshot, dataFiles *datafile.Set) (map[string]userFile, error) {
	files := map[string]userFile{}
	for sample, file := range state.Replacements {
		var hash string
		var err error
		switch {
		case file.Recording != nil:
			hash, err = e.addRecording(file, sample)
		case file.Content != nil:
			hash, err = e.addContent(file.Content, func() ([]byte, error) { return extractUserFile(state, dataFiles, sample) })
		default:
			err = &Error{ErrTooLarge, file.DisplayName()}
		}
		if err != nil {
			return nil, err
		}
		files[sample] = userFile{file.DisplayName(), data.RedactPath(file.Path), file.FileOptions, hash}
	}
	return files, nil
}
