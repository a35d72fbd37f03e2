// Package report renders a session as a committee paper.
//
// [New] collects a [Report], which is plain text and numbers in one language: a summary to be signed,
// the answers, and the explanation as an appendix. It is then rendered as a self-contained HTML page
// or as Markdown. Both renderers escape all of that text. Only HTML has pages: it moves whatever part
// of the summary does not fit on the first A4 page to a continuation.
package report

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"idss/consult/explain"
	"idss/consult/i18n"
	"idss/consult/present"
	"idss/consult/session"
	"idss/consult/view"
	"idss/kb/catalog"
	"idss/kb/value"
)

// Metadata identifies the case that a report describes.
type Metadata struct {
	Name        string // "" for an unsaved session
	Date        time.Time
	Fingerprint string
	// SavedResult and RecomputedResult are set only if they differ. The rest of the report
	// describes the recomputed result.
	SavedResult, RecomputedResult string
	// AuditLog is nil for an unsaved session.
	AuditLog *view.AuditLog
}

// A Report is the localized content of a report. It keeps no reference to the session.
// page.html reads its exported fields.
type Report struct {
	printer i18n.Printer
	// Heading is the value of the base's first metadata fact, or else Title.
	Heading string
	Title   string // of the base
	// Identity gives the case's name, its date and the base's file.
	Identity    []row
	Fingerprint row
	Decision    decision
	// Discrepancy holds the saved and the recomputed result, if they differ.
	Discrepancy []row
	// Summary is what precedes the signatures, and Details what follows them.
	Summary, Details []section
	Explanation      []*explain.Node
}

// A section has blocks, or charts, or neither, in which case it says "None."
type section struct {
	Title  string
	Blocks []block
	charts []chart
}

// A block is a list of rows of one style, with an optional subheading.
type block struct {
	Title string
	Style blockStyle
	Rows  []row
}

// A blockStyle says which fields of its rows a block uses, and how they are set. page.html
// tests its value.
type blockStyle string

const (
	pairStyle     blockStyle = ""          // Label, Text and Note, as a table
	sentenceStyle blockStyle = "sentences" // Text, as a list
	labelStyle    blockStyle = "labels"    // Label, run together as a paragraph
	limitStyle    blockStyle = "limits"    // Label, Text, Limit and Note, as a table
)

type row struct{ Label, Text, Limit, Note string }

// FormatValue returns Text, followed by Note if there is one.
func (r row) FormatValue() string { return strings.TrimSuffix(r.Text+" · "+r.Note, " · ") }

// joinLabels returns the paragraph of a block in labelStyle. A label may itself contain a comma.
func joinLabels(rows []row) string {
	labels := make([]string, len(rows))
	for i, r := range rows {
		labels[i] = r.Label
	}
	return strings.Join(labels, " · ")
}

// The signature block has a blank for each field of each signatory.
var (
	signatories     = []catalog.Message{catalog.ReportPreparedBy, catalog.ReportReviewedBy, catalog.ReportApprovedBy}
	signatureFields = []catalog.Message{catalog.ReportSignerName, catalog.ReportSignature, catalog.ReportDate}
)

// New builds the report of sess in the language of printer.
func New(sess *session.Session, printer i18n.Printer, metadata Metadata) *Report {
	r := &Report{printer: printer, Title: value.SanitizeLine(printer.Localize(sess.Base.Title))}
	r.setIdentity(sess, metadata)
	result, assumptions := present.BuildResult(printer, sess), sess.Assumptions()
	r.Heading = cmp.Or(ansi.Truncate(result.CaseName, maxHeadingWidth, "…"), r.Title, value.SanitizeLine(sess.Base.Name))
	r.Decision = buildDecision(result.Headline)
	r.Explanation = explain.ExplainGoals(printer, sess)
	explain.ExpandTrees(printer, r.Explanation)
	answers, defaults := r.classifyInputs(sess, assumptions)

	r.Summary = omitEmptySections(
		r.buildParticulars(sess),
		r.newSection(catalog.ReportReasons, block{Style: sentenceStyle, Rows: r.listReasons(sess, result.Headline)}),
		r.newSection(catalog.ReportKeyFigures, r.buildKeyFigures(sess, result)...),
		r.buildCharts(sess),
		r.buildBasis(sess),
	)
	r.Summary = append(r.Summary, r.buildAssumptions(sess, assumptions, answers, defaults), r.buildOverrides(assumptions, answers))

	files := block{Title: printer.Sprintf(catalog.ReportFiles), Rows: buildFileRows(sess)}
	r.Details = []section{r.newSection(catalog.ViewAnswers, append(r.groupAnswers(answers), files)...)}
	r.Details = append(r.Details, omitEmptySections(
		r.newSection(catalog.ReportMissing, block{Rows: r.buildMissingRows(sess)}),
		r.newSection(catalog.ReportUndecided, block{Rows: listUndecidedGoals(result)}),
	)...)
	if metadata.AuditLog != nil {
		r.addAuditLog(metadata.AuditLog, assumptions)
	}
	return r
}

// GetFormatter returns the renderer for the extension of the file name, or nil if it is
// unsupported.
func GetFormatter(name string) func(*Report) string {
	return map[string]func(*Report) string{".html": (*Report).RenderHTML, ".htm": (*Report).RenderHTML, ".md": (*Report).RenderMarkdown}[strings.ToLower(filepath.Ext(name))]
}

// newSection returns a section of those blocks that have rows.
func (r *Report) newSection(title catalog.Message, blocks ...block) section {
	return section{Title: r.printer.Sprintf(title), Blocks: slices.DeleteFunc(blocks, func(b block) bool { return len(b.Rows) == 0 })}
}

func (s section) isEmpty() bool { return len(s.Blocks) == 0 && len(s.charts) == 0 }

func omitEmptySections(sections ...section) []section {
	return slices.DeleteFunc(sections, section.isEmpty)
}

func (r *Report) setIdentity(sess *session.Session, metadata Metadata) {
	printer := r.printer
	r.Identity = slices.DeleteFunc([]row{
		{Label: printer.Sprintf(catalog.ReportCase), Text: value.SanitizeLine(metadata.Name)},
		{Label: printer.Sprintf(catalog.ReportDate), Text: metadata.Date.Format("2006-01-02 15:04 UTC-07:00")},
		{Label: printer.Sprintf(catalog.ReportBase), Text: value.SanitizeLine(sess.Base.SourceRoot.MainFile)},
	}, func(r row) bool { return r.Text == "" })
	r.Fingerprint = row{Label: printer.Sprintf(catalog.ReportFingerprint), Text: metadata.Fingerprint}
	if metadata.SavedResult != "" || metadata.RecomputedResult != "" {
		r.Discrepancy = []row{
			{Label: printer.Sprintf(catalog.SavedResult), Text: metadata.SavedResult},
			{Label: printer.Sprintf(catalog.RecomputedResult), Text: metadata.RecomputedResult},
		}
	}
}

// maxHeadingWidth is the width, in terminal cells, at which the heading is truncated. The
// particulars have the whole text.
const maxHeadingWidth = 160

// buildParticulars returns a section with the base's metadata. A fact that has no value is shown as a dash.
func (r *Report) buildParticulars(sess *session.Session) section {
	var rows []row
	for _, fact := range sess.Base.Metadata {
		ref := sess.Eval.Root.Ref(fact)
		text := ""
		if ref.Value().IsConcrete() {
			text = strings.TrimSpace(r.formatExact(ref, ref.Value()))
		}
		rows = append(rows, row{Label: r.printer.FormatLabel(ref), Text: cmp.Or(text, "—")})
	}
	return r.newSection(catalog.ReportParticulars, block{Rows: rows})
}

// buildBasis returns a section with the base's description.
func (r *Report) buildBasis(sess *session.Session) section {
	about := value.SanitizeLine(r.printer.Localize(sess.Base.About))
	if about == "" {
		return section{}
	}
	return r.newSection(catalog.ReportBasis, block{Style: labelStyle, Rows: []row{{Label: about}}})
}

func (r *Report) buildAssumptions(sess *session.Session, assumptions session.Assumptions, answers []input, defaults []row) section {
	printer := r.printer
	return r.newSection(catalog.ReportAssumptions,
		block{Title: printer.Sprintf(catalog.SamplesUsed), Rows: convertRows(assumptions.FormatSamples(printer))},
		block{Title: printer.Sprintf(catalog.UnfamiliarAnswers), Rows: convertRows(assumptions.FormatUnfamiliar(printer))},
		block{Title: printer.Sprintf(catalog.ReportDefaults), Rows: defaults},
		block{Title: printer.Sprintf(catalog.ReportDontKnow), Style: labelStyle, Rows: listUnknownAnswers(answers)},
		block{Title: printer.Sprintf(catalog.ReportNotNeeded), Style: labelStyle, Rows: r.listUnneededQuestions(sess, assumptions, answers)},
	)
}

func (r *Report) buildOverrides(assumptions session.Assumptions, answers []input) section {
	return r.newSection(catalog.ReportOverrides,
		block{Rows: append(convertRows(assumptions.FormatOverrides(r.printer)), r.listReplacedDerivations(answers)...)},
		block{Title: r.printer.Sprintf(catalog.BaselineResult), Rows: convertRows(assumptions.FormatBaseline(r.printer))},
	)
}
