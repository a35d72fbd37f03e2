package cases

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"
)

func assertErrorCode(t *testing.T, call string, err error, expected ErrorCode) {
	t.Helper()
	if !errors.Is(err, expected) {
		t.Errorf("%s = %v, expected %v", call, err, expected)
	}
}

// assertVisibleNames checks both listings of store, and that each case can be read and verified by its listed name.
func assertVisibleNames(t *testing.T, store *Store, expected ...string) {
	t.Helper()
	names, err := store.ListNames()
	requireNoError(t, err)
	summaries, err := store.List(Filter{})
	requireNoError(t, err)
	if !slices.Equal(names, expected) || len(summaries) != len(expected) {
		t.Fatalf("ListNames() of %q = %q with %d summaries, expected %q", store.user, names, len(summaries), expected)
	}
	for _, summary := range summaries {
		_, err := store.Get(summary.Name)
		requireNoError(t, err)
		log, err := store.ReadAuditLog(summary.Name)
		requireNoError(t, err)
		if log.Violation != nil {
			t.Errorf("ReadAuditLog(%q).Violation = %v, expected nil", summary.Name, log.Violation)
		}
	}
}

func TestOfficerCannotReachOtherCases(t *testing.T) {
	local := setUpStore(t)
	saveSession(t, local.WithUser("bob"), "local", startSession(t, "shop.toml", "who=A"))
	saveSession(t, local.ForUser("alice", false, []string{"shop"}), "remote", startSession(t, "shop.toml", "who=B"))
	for _, officer := range []*Store{local.ForUser("bob", false, []string{"shop"}), local.ForUser("", false, []string{"shop"})} {
		assertVisibleNames(t, officer)
		for _, name := range []string{"local", "remote", "missing"} {
			_, err := officer.Get(name)
			assertErrorCode(t, "Get("+name+")", err, ErrNotFound)
			_, err = officer.ReadAuditLog(name)
			assertErrorCode(t, "ReadAuditLog("+name+")", err, ErrNotFound)
			_, err = officer.Duplicate(name)
			assertErrorCode(t, "Duplicate("+name+")", err, ErrNotFound)
			_, err = officer.Approve(name, "")
			assertErrorCode(t, "Approve("+name+")", err, ErrNotFound)
			assertErrorCode(t, "Delete("+name+")", officer.Delete(name), ErrNotFound)
		}
	}
	assertVisibleNames(t, local, "local", "remote")
}

func TestOwnersHaveSeparateNames(t *testing.T) {
	local := setUpStore(t)
	alice, bob := local.ForUser("alice", false, []string{"shop"}), local.ForUser("bob", false, []string{"shop"})
	saveSession(t, alice, "acme", startSession(t, "shop.toml", "who=A"))
	sess := startSession(t, "shop.toml", "who=B")
	saver := saveSession(t, bob, "acme", sess)
	setAnswers(t, sess, "who=C")
	summary, err := saver.Commit(sess)
	if err != nil || summary.Name != "acme" {
		t.Errorf("Commit() = %q, %v, expected acme", summary.Name, err)
	}
	found, err := bob.List(Filter{Words: "@bob"})
	if err != nil || len(found) != 0 {
		t.Errorf("List(@bob) = %v, %v, expected no case", found, err)
	}

	saved, reopened := reopenCase(t, local, "acme@bob")
	saver = saved.NewSaver(reopened)
	setAnswers(t, reopened, "who=D")
	_, err = saver.Commit(reopened)
	requireNoError(t, err)
	_, err = bob.Duplicate("acme")
	requireNoError(t, err)
	assertVisibleNames(t, alice, "acme")
	assertVisibleNames(t, bob, "acme", "acme-2")
	assertVisibleNames(t, local.ForUser("carol", true, []string{"shop"}), "acme", "acme-2", "acme@bob")
	requireNoError(t, bob.Delete("acme"))
	assertVisibleNames(t, local, "acme", "acme-2")
}

func TestApproverChangesOnlyOwnCases(t *testing.T) {
	local := setUpStore(t)
	carol := local.ForUser("carol", true, []string{"shop"})
	saveSession(t, local.WithUser("carol"), "local", startSession(t, "shop.toml", "who=A"))
	saveSession(t, local.ForUser("alice", false, []string{"shop"}), "remote", startSession(t, "shop.toml", "who=B"))
	for _, name := range []string{"local", "remote"} {
		saved, sess := reopenCase(t, carol, name)
		saver := saved.NewSaver(sess)
		setAnswers(t, sess, "who=C")
		saver.Observe(sess)
		assertErrorCode(t, "Flush() of "+name, saver.Flush(), ErrNotOwner)
		assertErrorCode(t, "Delete("+name+")", carol.Delete(name), ErrNotOwner)
	}
	copyName, err := carol.Duplicate("remote")
	requireNoError(t, err)
	assertVisibleNames(t, local.ForUser("alice", false, []string{"shop"}), "remote")
	requireNoError(t, carol.Delete(copyName))
}

func TestCommitRejectsConcurrentEdit(t *testing.T) {
	alice := setUpStore(t).ForUser("alice", false, []string{"shop"})
	first := startSession(t, "shop.toml", "who=A")
	firstSaver := saveSession(t, alice, "acme", first)
	saved, second := reopenCase(t, alice, "acme")
	secondSaver := saved.NewSaver(second)
	setAnswers(t, first, "who=B")
	setAnswers(t, second, "who=C")
	_, err := firstSaver.Commit(first)
	requireNoError(t, err)
	_, err = secondSaver.Commit(second)
	assertErrorCode(t, "second Commit()", err, ErrConflict)
	assertVisibleNames(t, alice, "acme")
}

func TestConcurrentUsersLoseNoCase(t *testing.T) {
	const userCount = 30
	local := setUpStore(t)
	var group sync.WaitGroup
	for index := range userCount {
		sess := startSession(t, "shop.toml", "who=A")
		group.Go(func() {
			summary, err := local.ForUser(fmt.Sprint("user", index), false, []string{"shop"}).Create("acme", sess)
			if err != nil || summary.Name != "acme" {
				t.Errorf("Create(acme) = %q, %v, expected acme", summary.Name, err)
			}
		})
	}
	group.Wait()
	names, err := local.ListNames()
	if err != nil || len(names) != userCount {
		t.Errorf("ListNames() = %q, %v, expected %d names", names, err, userCount)
	}
}
