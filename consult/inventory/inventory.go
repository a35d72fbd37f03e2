// Package inventory lists the four bases of a decision-support system: the data, the models, the
// methods and the knowledge of the bundled library and of one directory.
//
// [Load] reads every base once, and links each item to the bases, facts and goals that use it. An
// Inventory is not changed afterwards, so a front end loads another one after an action that
// changes a file. Loading and the actions read files, and belong off the UI goroutine.
package inventory

import (
	"context"
	"io/fs"
	"slices"

	"github.com/BurntSushi/toml"

	"idss/consult/browse"
	"idss/consult/loaded"
	"idss/consult/session"
	"idss/kb"
	"idss/kb/catalog"
	"idss/kb/load"
	"idss/kb/value"
)

// A Section is one of the four bases.
type Section uint8

// The sections, in display order.
const (
	DataSection Section = iota
	ModelSection
	MethodSection
	KnowledgeSection
	SectionCount // the number of sections
)

// Title returns the section's heading.
func (s Section) Title() catalog.Message {
	return [...]catalog.Message{catalog.InventoryData, catalog.InventoryModels, catalog.InventoryMethods, catalog.InventoryKnowledge}[s]
}

// An Inventory holds the items of each section. Those of the directory precede the bundled ones.
type Inventory struct {
	Items [SectionCount][]Item
}

// A Use is the part of one base that depends on an item.
type Use struct {
	Base *Base
	// Facts use the item directly, and Goals directly or through other facts.
	Facts, Goals []*kb.Fact
}

// A Base is a knowledge base, which may have failed to load.
type Base struct {
	Name  string
	Title value.LocalizedText
	Root  kb.SourceRoot
	// Version is nil if Err is not.
	Version *loaded.Base
	Err     error

	declarations *browse.Catalog
	// dependencies holds, for each goal, the facts that it needs in order of use.
	dependencies map[*kb.Fact][]*kb.Fact
	includedBy   []Use
}

// Load returns the inventory of library and directory. A base that fails to load is listed with
// its error. Load fails only if ctx is done.
func Load(ctx context.Context, library session.Library, directory string) (*Inventory, error) {
	inventory := &Inventory{}
	var validBases []*Base
	for _, root := range listRoots(library, directory) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		base := loadBase(root)
		inventory.Items[KnowledgeSection] = append(inventory.Items[KnowledgeSection], base)
		if base.Err == nil {
			validBases = append(validBases, base)
		}
	}
	linkIncludes(validBases)
	models := listModels(validBases)
	inventory.Items[DataSection] = toItems(listData(validBases, directory))
	inventory.Items[ModelSection] = toItems(models)
	inventory.Items[MethodSection] = toItems(listMethods(models))
	return inventory, nil
}

func toItems[T Item](values []T) (items []Item) {
	for _, item := range values {
		items = append(items, item)
	}
	return items
}

// listRoots returns the bases in directory, and then the bundled ones in the library's order.
func listRoots(library session.Library, directory string) []kb.SourceRoot {
	roots := slices.DeleteFunc(library.ListRootsIn(directory), func(root kb.SourceRoot) bool { return !mayBeBase(root) })
	for _, entry := range library.ListByGroup() {
		roots = append(roots, entry.SourceRoot)
	}
	return roots
}

// mayBeBase reports whether the main file of root declares goals, or is too broken to tell.
func mayBeBase(root kb.SourceRoot) bool {
	info, err := fs.Stat(root.FS, root.MainFile)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	if load.LoadMetadata(root) != nil {
		return true
	}
	_, err = toml.DecodeFS(root.FS, root.MainFile, &struct{}{})
	return err != nil
}

func loadBase(root kb.SourceRoot) *Base {
	version, err := loaded.New(session.Load(root))
	if err != nil {
		return &Base{Name: root.MainFile, Root: root, Err: err}
	}
	base := &Base{Name: version.Name, Title: version.Title, Root: root, Version: version}
	base.declarations = browse.NewCatalog(version.Base)
	base.dependencies = map[*kb.Fact][]*kb.Fact{}
	for _, goal := range version.Goals {
		base.dependencies[goal] = listDependencies(version.Base, goal)
	}
	return base
}

// linkIncludes records, in each of bases, the others that include its main file.
func linkIncludes(bases []*Base) {
	for _, user := range bases {
		for _, file := range user.Version.Files[1:] {
			index := slices.IndexFunc(bases, func(base *Base) bool {
				return base.Root.Directory == user.Root.Directory && base.Version.Files[0].Name == file.Name
			})
			if index < 0 {
				continue
			}
			declared := slices.DeleteFunc(slices.Clone(user.Version.Facts), func(fact *kb.Fact) bool { return fact.Span.File != file })
			bases[index].includedBy = append(bases[index].includedBy, Use{Base: user, Goals: user.findGoalsNeeding(declared)})
		}
	}
}

// findGoalsNeeding returns the goals that are, or depend on, any of facts.
func (b *Base) findGoalsNeeding(facts []*kb.Fact) []*kb.Fact {
	return slices.DeleteFunc(slices.Clone(b.Version.Goals), func(goal *kb.Fact) bool {
		return !slices.ContainsFunc(facts, func(fact *kb.Fact) bool { return slices.Contains(b.dependencies[goal], fact.GetPrimary()) })
	})
}

// addUse returns uses with fact added to the entry of base. Calls must be grouped by base.
func addUse(uses []Use, base *Base, fact *kb.Fact) []Use {
	if len(uses) == 0 || uses[len(uses)-1].Base != base {
		uses = append(uses, Use{Base: base})
	}
	use := &uses[len(uses)-1]
	if !slices.Contains(use.Facts, fact) {
		use.Facts = append(use.Facts, fact)
	}
	use.Goals = base.findGoalsNeeding(use.Facts)
	return uses
}

// isBundled reports whether root is embedded in the program.
func isBundled(root kb.SourceRoot) bool { return !root.IsOnDisk() }
