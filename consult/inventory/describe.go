package inventory

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"idss/consult/browse"
	"idss/consult/i18n"
	"idss/consult/job"
	"idss/consult/present"
	"idss/consult/view"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/value"
)

// An Item is a *Data, a *Model, a *Method or a *Base.
type Item interface {
	// Describe returns the item's texts in the language of printer.
	Describe(printer i18n.Printer) Description
	// ListUses returns the bases that depend on the item.
	ListUses() []Use
}

// A Description holds the texts of an Item, which are safe to write to a terminal.
type Description struct {
	// ID identifies the item in its section, in every language and across loads.
	ID string
	// Group is the heading under which the item is listed.
	Group       string
	Name, Title string
	// State is "" unless the item has one. Tone is its severity.
	State string
	Tone  view.Tone
	// Uses precede Fields.
	Uses   []UseDescription
	Fields []Field
	// NoUseNote replaces Uses if that is empty.
	NoUseNote string
}

// A UseDescription names the base, the facts and the goals of a Use.
type UseDescription struct{ Base, Facts, Goals string }

// A Field is a labeled property of an item.
type Field struct{ Label, Text string }

func newDescription(printer i18n.Printer, item Item, group catalog.Message, name, title string) Description {
	description := Description{ID: group.English() + "/" + name, Group: printer.Sprintf(group), Name: value.SanitizeLine(name), Title: value.SanitizeLine(title)}
	description.NoUseNote = printer.Sprintf(catalog.InventoryNoUse)
	for _, use := range item.ListUses() {
		var factNames []string
		for _, fact := range use.Facts {
			factNames = append(factNames, use.Base.getVisibleFact(fact).Name)
		}
		description.Uses = append(description.Uses, UseDescription{value.SanitizeLine(use.Base.Name), joinNames(printer, factNames), joinTitles(printer, use.Goals)})
	}
	return description
}

// addField appends a field, unless text is empty.
func (d *Description) addField(printer i18n.Printer, label catalog.Message, text string) {
	if text != "" {
		d.Fields = append(d.Fields, Field{printer.Sprintf(label), value.SanitizeLine(text)})
	}
}

func (d *Description) setState(printer i18n.Printer, state catalog.Message, tone view.Tone) {
	d.State = printer.Sprintf(state)
	d.Tone = tone
}

// maxListedNames limits the names in one field.
const maxListedNames = 12

func joinNames(printer i18n.Printer, names []string) string {
	separator := printer.Sprintf(catalog.JoinSeparator)
	text := value.SanitizeLine(strings.Join(names[:min(len(names), maxListedNames)], separator))
	if len(names) > maxListedNames {
		return printer.Sprintf(catalog.JoinTruncated, text, printer.FormatInt(len(names)-maxListedNames))
	}
	return text
}

func joinTitles(printer i18n.Printer, facts []*kb.Fact) string {
	var titles []string
	for _, fact := range facts {
		titles = append(titles, fact.GetTitle(printer.Lang))
	}
	return joinNames(printer, titles)
}

func getOriginGroup(isBundled bool) catalog.Message {
	if isBundled {
		return catalog.InventoryBundled
	}
	return catalog.InventoryLocal
}

func formatMethod(printer i18n.Printer, method job.Method) string {
	if label := printer.Sprintf(method.Label); label != "" {
		return label + " (" + method.Name + ")"
	}
	return method.Name
}

// ListUses implements Item.
func (d *Data) ListUses() []Use { return d.Uses }

// Describe implements Item. A query is named after the fact that it provides.
func (d *Data) Describe(printer i18n.Printer) Description {
	name, part := d.Path, d.Sheet
	if d.IsBundled {
		name = filepath.Base(d.Path)
	}
	if d.Query != "" {
		part = d.Uses[0].Base.getVisibleFact(d.Uses[0].Facts[0]).Name
	}
	if part != "" {
		name = part + " · " + name
	}
	description := newDescription(printer, d, getOriginGroup(d.IsBundled), name, "")
	description.ID += "/" + d.Query
	description.addField(printer, catalog.InventorySheet, d.Sheet)
	description.addField(printer, catalog.InventoryQuery, strings.Join(strings.Fields(d.Query), " "))
	if d.IsMissing {
		description.setState(printer, catalog.InventoryMissing, view.BadTone)
	} else if d.Uses == nil {
		description.setState(printer, catalog.InventoryUnused, view.MutedTone)
	}
	return description
}

// ListUses implements Item.
func (m *Model) ListUses() []Use { return []Use{m.use} }

// Describe implements Item.
func (m *Model) Describe(printer i18n.Printer) Description {
	description := newDescription(printer, m, getOriginGroup(isBundled(m.Base.Root)), m.Base.Name+"."+m.Fact.Name, printer.Localize(m.Fact.Label))
	switch {
	case !m.IsTrainable():
		description.setState(printer, catalog.InventoryOnDemand, view.MutedTone)
		description.addField(printer, catalog.InventoryState, printer.Sprintf(catalog.InventoryOnDemandNote))
	case m.State == job.CacheCurrent:
		description.setState(printer, catalog.InventoryTrained, view.GoodTone)
		description.addField(printer, catalog.InventoryQuality, m.quality(printer))
	case m.State == job.CacheStale:
		description.setState(printer, catalog.InventoryStale, view.WarningTone)
		description.addField(printer, catalog.InventoryState, printer.Sprintf(catalog.InventoryStaleNote))
	default:
		description.setState(printer, catalog.InventoryNotTrained, view.MutedTone)
		description.addField(printer, catalog.InventoryState, printer.Sprintf(catalog.InventoryMissingNote))
	}
	description.addField(printer, catalog.InventoryMethod, formatMethod(printer, m.method))
	if source := m.Fact.GetInputTable(); source != nil {
		description.addField(printer, catalog.BrowseData, source.File)
	}
	description.addField(printer, catalog.InventoryStoredIn, joinNames(printer, m.StoredPaths))
	return description
}

// ListUses implements Item.
func (m *Method) ListUses() []Use { return m.uses }

// ListSettings returns the method's settings, with their default values.
func (m *Method) ListSettings(printer i18n.Printer) []view.Setting {
	return slices.DeleteFunc(present.BuildSettings(printer, m.Settings), func(setting view.Setting) bool { return setting.Name == "method" })
}

// Describe implements Item.
func (m *Method) Describe(printer i18n.Printer) Description {
	description := newDescription(printer, m, m.group, m.Name, printer.Sprintf(m.Label))
	var assignments []string
	for _, setting := range m.ListSettings(printer) {
		assignments = append(assignments, setting.Name+"="+cmp.Or(setting.Value, `""`))
	}
	description.addField(printer, catalog.InventorySettings, strings.Join(assignments, ", "))
	return description
}

// ListUses implements Item.
func (b *Base) ListUses() []Use { return b.includedBy }

// Describe implements Item. It omits Err.
func (b *Base) Describe(printer i18n.Printer) Description {
	description := newDescription(printer, b, getOriginGroup(isBundled(b.Root)), b.Name, printer.Localize(b.Title))
	description.ID = b.Root.FormatPath(b.Root.MainFile)
	if b.Err != nil {
		description.setState(printer, catalog.InventoryBroken, view.BadTone)
		description.NoUseNote = ""
		return description
	}
	description.NoUseNote = printer.Sprintf(catalog.InventoryNoInclude)
	description.addField(printer, catalog.InventoryGoals, joinTitles(printer, b.Version.Goals))
	for _, section := range []browse.Section{browse.Rules, browse.Tables, browse.Frames, browse.Relations, browse.Models, browse.Problems, browse.Data} {
		var names []string
		for _, item := range b.declarations.Items[section] {
			names = append(names, item.Name)
		}
		description.addField(printer, section.Title(), joinNames(printer, names))
	}
	description.addField(printer, catalog.BrowseFacts, printer.FormatInt(len(b.declarations.Items[browse.Facts])))
	description.addField(printer, catalog.InventoryTests, printer.FormatInt(len(b.Version.Tests)))
	return description
}
