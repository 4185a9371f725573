package wordsearch

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tirada/tirada/internal/kinds/options"
	"github.com/tirada/tirada/internal/kinds/wordsearch/shape"
	"github.com/tirada/tirada/internal/storage/orders"
	"github.com/tirada/tirada/internal/testutil"
)

// randomWords returns distinct words of a few letters, which nest and mirror often.
func randomWords(random *rand.Rand, count, shortest int) []string {
	words := map[string]bool{}
	for len(words) < count {
		word := make([]rune, shortest+random.IntN(3))
		for i := range word {
			word[i] = pick(random, []rune("aetoñr")...)
		}
		words[string(word)] = true
	}
	return slices.Sorted(maps.Keys(words))
}

// The audit's solver shares nothing with the engine.
func TestShapesAndMessagesPassTheSecondSolver(t *testing.T) {
	inFolder(t, nil)
	shapes, made := append(shape.Names(), "", "", "", "", "", "own.txt", "own.txt", "own.txt"), 0
	if testutil.Long() {
		shapes = slices.Repeat(shapes, 10)
	}
	for seed, name := range shapes {
		random := rand.New(rand.NewPCG(uint64(seed), 2))
		var drawing strings.Builder
		for square := range 13 * 12 {
			if square%13 == 12 {
				drawing.WriteString("\n")
			} else {
				drawing.WriteString(pick(random, "#", "#", "#", "#", "."))
			}
		}
		for file, content := range map[string]string{
			"own.txt": drawing.String(), "list.txt": strings.Join(randomWords(random, 3+random.IntN(12), 3), "\n"),
			"blocked.txt": strings.Join(randomWords(random, 3, 3), "\n"),
		} {
			must(t, os.WriteFile(file, []byte(content), 0o600))
		}
		args := "list.txt --lang es --count 3 --data-only --blocklist blocked.txt --shape=" + name +
			pick(random, "", " --directions easy", " --directions medium") + pick(random, "", " --placement dense", " --words-per-puzzle 3")
		if name == "" || seed%3 > 0 {
			// It may hold listed and blocked words, which must then be broken up.
			args += " --message " + strings.Join(randomWords(random, 1+random.IntN(4), 2), "-")
		}
		order, err := tryOrder(t, args)
		if err != nil {
			t.Logf("seed %d: %s: %v", seed, args, err)
			continue
		}
		made++
		if err := audit(t.Context(), []*orders.Order{order.stored(t, order.run(t))}); err != nil {
			t.Errorf("seed %d: %s: %v", seed, args, err)
		}
	}
	if made < len(shapes)*9/10 {
		t.Errorf("only %d of %d orders were accepted", made, len(shapes))
	}
}

func TestAuditFindsFaultsInShapesMessagesAndDraws(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "cat,dog", "shape.txt": ".###\n####\n###."})
	order := orderOf(t, "list.txt --count 2 --words-per-puzzle 1 --shape shape.txt --message Hi! --data-only")
	const sound = `{"puzzle":1,"title":"List","message":"Hi!","grid":[".HIZ","CATZ","ZZZ."],"words":[{"word":"cat","letters":"CAT","row":2,"column":1,"direction":"E"}]}
{"puzzle":2,"title":"List","message":"Hi!","grid":[".DOG","HIQQ","QQQ."],"words":[{"word":"dog","letters":"DOG","row":1,"column":2,"direction":"E"}]}
`
	planted := func(pairs ...string) error {
		batch := strings.NewReplacer(pairs...).Replace(sound)
		return audit(t.Context(), []*orders.Order{order.stored(t, map[string][]byte{firstBatch: []byte(batch)})})
	}
	must(t, planted())
	wantError(t, planted(".HIZ", ".IHZ"), "its unused letters begin with IH and should begin with HI")
	wantError(t, planted("Hi!", "Ho!"), `its message is "Ho!"`)
	wantError(t, planted("QQQ.", "QQQQ"), "row 3 is not in the order's shape")
	wantError(t, planted("HIQQ", "HIQ."), "row 2 is not in the order's shape")
	wantError(t, planted("QQQ.", "GOD."), `"dog" occurs again`)
	wantError(t, planted("DOG", "CAT", "dog", "cat"), `"cat" comes again before all words of its list have been used`)
	wantError(t, planted("DOG", "COW", "dog", "cow"), `"cow" is not in its list`)
}

func TestAMessageFillsAGridOfAChosenSizeExactly(t *testing.T) {
	order := orderOf(t, "../../../examples/chess-champions.txt --count 10 --message The-king-is-dead --data-only")
	for _, puzzle := range recordsOf(t, order.run(t)[firstBatch]) {
		if puzzle.checkMessage("THEKINGISDEAD") != nil || strings.Count(fmt.Sprintf("%c", puzzle.answerSquares()), ".") != len("THEKINGISDEAD") {
			t.Errorf("the message leaves letters over in\n%s", strings.Join(puzzle.Grid, "\n"))
		}
	}
}

func TestWhatDoesNotFitIsRefusedWithASizeThatDoes(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "otter,badger,kingfisher,heron"})
	for _, args := range []string{"--size 9 --shape star", "--size 10 --message " + strings.Repeat("quiz", 23)} {
		_, err := tryOrder(t, "list.txt "+args)
		_, cure, found := strings.Cut(fmt.Sprint(err), "; use size ")
		if !found {
			t.Fatalf("%s: got %v, want an error with a size", args, err)
		}
		_, others, _ := strings.Cut(strings.TrimPrefix(args, "--size "), " ")
		orderOf(t, "list.txt --size "+strings.Fields(cure)[0]+" "+others).run(t)
	}
}

func TestEveryDrawHasRoomForAMessageThatSpellsItsWords(t *testing.T) {
	order := orderOf(t, "../../../examples/animals.txt --words-per-puzzle 4 --message When-the-cat-is-away-the-mice-will-play --count 30 --data-only")
	must(t, audit(t.Context(), []*orders.Order{order.stored(t, order.run(t))}))
}

func TestAShortListAndMessageGiveAClassDifferentGrids(t *testing.T) {
	inFolder(t, map[string]string{"list.txt": "cat,dog,hen"})
	order := orderOf(t, "list.txt --message Fun --directions easy --count 30 --data-only")
	must(t, audit(t.Context(), []*orders.Order{order.stored(t, order.run(t))}))
}

func TestErrorsNameWhatIsInTheWay(t *testing.T) {
	inFolder(t, map[string]string{"owl.txt": "owl", "long.txt": "cat\nhippopotamus rhinoceros"})
	for args, want := range map[string]string{
		"owl.txt --directions S --size 64 --message " + strings.Repeat("bowl-", 6): "the --message spells OWL",
		"owl.txt --message 猫":                  "--message: ",
		"long.txt --large-print --paper 6x9in": `"hippopotamus rhinoceros" has 22 letters, so shorten it`,
		"owl.txt --message a --message b":      "there are 2 messages and 1 list;",
		"owl.txt --list-shows clues":           `owl.txt:1: "owl" has no clue`,
		"owl.txt --shape hart":                 `there is no shape "hart"; use apple, `,
		"owl.txt --shape heart --classic-look": "--classic-look: ",
	} {
		_, err := tryOrder(t, args)
		wantError(t, err, want)
	}
}

func TestEveryBuiltInShapeIsOffered(t *testing.T) {
	fields := options.Fields(new(Options))
	field := fields[slices.IndexFunc(fields, func(f options.Field) bool { return f.Name == "shape" })]
	if len(field.Offers) != len(shape.Names())+1 {
		t.Errorf("%d shapes are offered, and there are %d and none", len(field.Offers), len(shape.Names()))
	}
	for i, name := range shape.Names() {
		if field.Offers[i+1].Value != name || !strings.Contains(field.Help, name) {
			t.Errorf("%s is not offered, or not in the help", name)
		}
	}
}
