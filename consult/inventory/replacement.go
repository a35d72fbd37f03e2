package inventory

import (
	"context"
	"slices"

	"github.com/BurntSushi/toml"

	"idss/consult/datafile"
	"idss/consult/job"
	"idss/consult/mapping"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/columns"
	"idss/kb/infer"
	"idss/kb/load"
	"idss/kb/value"
)

// ErrNotReplaceable is the error of replacing a decision table, which is part of its base, or a
// database that only queries with parameters read.
var ErrNotReplaceable = catalog.NewError(catalog.InventoryNotReplaceable)

// A Replacement substitutes a user's file for a base's own in one new session. It writes no file.
type Replacement struct {
	// Session and Path identify the question for which a front end picks and maps the file. If the
	// base has no such question, Session is of a generated base that has one with the same columns.
	Session *session.Session
	Path    string

	base   *Base
	reader *kb.Fact
}

// NewReplacement returns the replacement of the file of d in the base of use, one of d.Uses.
func (d *Data) NewReplacement(use Use) (*Replacement, error) {
	reader := d.findReplaceableReader(use)
	if reader == nil {
		return nil, ErrNotReplaceable
	}
	replacement := &Replacement{base: use.Base, reader: reader}
	if isFileQuestion(reader) {
		replacement.Session = use.Base.Version.NewSession(session.Interactive)
		replacement.Path = reader.Name
	} else {
		base, err := buildQuestionBase(use.Base, reader)
		if err != nil {
			return nil, err
		}
		replacement.Session = session.New(infer.Compile(base), session.Interactive)
		replacement.Path = rowsFactName
	}
	replacement.Session.DeferJobs = true
	return replacement, nil
}

func isFileQuestion(fact *kb.Fact) bool { return fact.IsInput && fact.GetDataSource() != nil }

// findReplaceableReader returns the root fact through which the file of d is validated, or nil. It
// prefers a question, and then a fact that reads d itself.
func (d *Data) findReplaceableReader(use Use) *kb.Fact {
	readers := slices.DeleteFunc(slices.Concat(use.Facts, use.Base.Version.Root.Facts), func(fact *kb.Fact) bool {
		source := fact.GetInputTable()
		return source == nil || fact.Frame.Owner != nil || use.Base.Root.FormatPath(source.File) != d.Path || len(source.Params) > 0
	})
	if len(readers) == 0 {
		return nil
	}
	return readers[max(0, slices.IndexFunc(readers, isFileQuestion))]
}

// Open returns the session that consults the base with the file of reading, which is a reading of
// r.Path in r.Session. It returns an error if the base rejects the file.
func (r *Replacement) Open(ctx context.Context, reading mapping.Reading) (*session.Session, error) {
	sess := reading.Session.Clone()
	if !isFileQuestion(r.reader) {
		sess = r.base.Version.NewSession(session.Interactive)
		if err := r.applyFile(ctx, sess, reading.Report.File); err != nil {
			return nil, err
		}
	}
	sess.DeferJobs = true
	_, err := sess.ComputeOutcome(ctx)
	return sess, err
}

// applyFile makes file the replacement in sess, and returns the error of reading it.
func (r *Replacement) applyFile(ctx context.Context, sess *session.Session, file datafile.File) error {
	sess.ReplaceFile(r.reader.GetInputTable().File, file)
	ref := sess.Eval.Root.Ref(r.reader)
	if r.reader.IsRunnable() {
		_, err := sess.StartJob(ctx, ref, nil)
		return err
	}
	request := job.Request{Ref: ref, Spec: r.reader.Job, Files: sess.Files()}
	return job.GetResultError(job.GetKind(r.reader.Job).Loader.Load(request))
}

// The names in a generated base.
const rowsFactName, rowFrameName = "replacement_rows", "replacement_row"

// A factDeclaration is the TOML form of a fact of a generated base.
type factDeclaration struct {
	Ask     string            `toml:"ask,omitempty"`
	Type    string            `toml:"type,omitempty"`
	ListOf  string            `toml:"list_of,omitempty"`
	From    string            `toml:"from,omitempty"`
	Unit    string            `toml:"unit,omitempty"`
	Label   map[string]string `toml:"label,omitempty"` // by language code
	Aliases []string          `toml:"aliases,omitempty"`
}

// A frameDeclaration is the TOML form of a generated base or frame.
type frameDeclaration struct {
	Goals  []string                    `toml:"goals,omitempty"`
	Facts  map[string]factDeclaration  `toml:"facts"`
	Frames map[string]frameDeclaration `toml:"frames,omitempty"`
}

// buildQuestionBase returns a base whose only question is a list with the columns that reader reads.
func buildQuestionBase(base *Base, reader *kb.Fact) (*kb.Base, error) {
	source := reader.GetInputTable()
	fields := map[string]factDeclaration{}
	for _, field := range listColumnFacts(reader) {
		fields[field.Name] = declareField(field)
	}
	text, err := toml.Marshal(frameDeclaration{
		Goals:  []string{rowsFactName},
		Facts:  map[string]factDeclaration{rowsFactName: {Ask: "?", ListOf: rowFrameName, From: source.File}},
		Frames: map[string]frameDeclaration{rowFrameName: {Facts: fields}},
	})
	if err != nil {
		return nil, err
	}
	mainFile := base.Name + ".data.toml"
	generated, err := load.Load(kb.SourceRoot{FS: kb.NewMemoryFS(map[string][]byte{mainFile: text, source.File: {}}), MainFile: mainFile})
	if err != nil {
		return nil, err
	}
	generatedSource := generated.Goals[0].GetDataSource()
	generatedSource.FileOptions = source.FileOptions
	generatedSource.IsLenient = source.IsLenient
	return generated, nil
}

// listColumnFacts returns a fact for each column that reader reads.
func listColumnFacts(reader *kb.Fact) (facts []*kb.Fact) {
	if lister, ok := reader.Job.(interface{ ListColumnFacts() []*kb.Fact }); ok {
		return lister.ListColumnFacts()
	}
	for _, field := range columns.ListFields(reader) {
		facts = append(facts, field.Fact)
	}
	return facts
}

// declareField returns a field that matches the same headers as fact. Every type but a number is
// read as text, and is validated by Replacement.Open.
func declareField(fact *kb.Fact) factDeclaration {
	field := factDeclaration{Type: "text", Aliases: fact.Aliases, Label: map[string]string{}}
	for lang, code := range value.LangCodes {
		field.Label[code] = fact.GetTitle(value.Lang(lang))
	}
	if fact.Type.Kind == value.Number {
		field.Type = "number"
		field.Unit = fact.Unit.In(value.English)
	}
	if fact.IsOptional() || fact.Ask.In(value.English) != "" { // a field with "ask" needs no column
		field.Ask = "?"
	}
	return field
}
