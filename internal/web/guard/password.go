package guard

import (
	"crypto/hmac"
	"crypto/pbkdf2"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/tirada/tirada/internal/web/reply"
)

// PasswordVariable is the variable that holds the console's password.
const PasswordVariable = "TIRADA_CONSOLE_PASSWORD"

const (
	sessionCookie = "tirada_session"
	// sessionTime outlasts a day at the counter and the night after it.
	sessionTime = 24 * time.Hour
	// keyRounds makes guessing the password from a stolen cookie slow.
	keyRounds = 600_000
)

// A Password lets in those who know it. A session is a signed time, so every replica
// accepts it, and a new password ends them all. A nil Password lets everyone in.
type Password struct {
	digest     [sha256.Size]byte
	sessionKey []byte
	failures   failures
}

// NewPassword returns nil for an empty password.
func NewPassword(password string) (*Password, error) {
	if password == "" {
		return nil, nil
	}
	key, err := pbkdf2.Key(sha256.New, password, []byte("tirada console session"), keyRounds, sha256.Size)
	return &Password{digest: sha256.Sum256([]byte(password)), sessionKey: key}, err
}

// Require refuses a request that has neither the password as its bearer token nor a session.
func (p *Password) Require(next http.Handler, refuse reply.ErrorWriter) http.Handler {
	if p == nil {
		return next
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if err := p.admit(r); err != nil {
			refuse(w, r, err)
			return
		}
		next.ServeHTTP(w, r)
	})
}

func (p *Password) admit(r *http.Request) error {
	if scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return p.check(r, token)
	}
	if cookie, err := r.Cookie(sessionCookie); err == nil && p.isSession(cookie.Value) {
		return nil
	}
	return reply.Refuse(http.StatusUnauthorized, "the console has a password; log in, or send it as Authorization: Bearer PASSWORD")
}

func (p *Password) check(r *http.Request, typed string) error {
	// Digests have one length, so comparing them takes one time.
	digest := sha256.Sum256([]byte(typed))
	isRight := hmac.Equal(digest[:], p.digest[:])
	switch allowed := p.failures.attempt(r.RemoteAddr, isRight); {
	case !allowed:
		return reply.Refuse(http.StatusTooManyRequests, "too many wrong passwords have come from this address; wait a minute")
	case !isRight:
		return reply.Refuse(http.StatusUnauthorized, "that is not the password; check it and try again")
	default:
		return nil
	}
}

// LogIn starts a session if the password is right.
func (p *Password) LogIn(w http.ResponseWriter, r *http.Request, typed string) error {
	if err := p.check(r, typed); err != nil {
		return err
	}
	end := strconv.FormatInt(time.Now().Add(sessionTime).Unix(), 10)
	SetCookie(w, r, sessionCookie, end+"."+p.sign(end), sessionTime)
	return nil
}

// LogOut has the browser drop its session.
func LogOut(w http.ResponseWriter, r *http.Request) { SetCookie(w, r, sessionCookie, "", -time.Second) }

func (p *Password) isSession(value string) bool {
	end, signature, _ := strings.Cut(value, ".")
	seconds, err := strconv.ParseInt(end, 10, 64)
	return err == nil && hmac.Equal([]byte(signature), []byte(p.sign(end))) && time.Now().Unix() < seconds
}

func (p *Password) sign(text string) string {
	mac := hmac.New(sha256.New, p.sessionKey)
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}

// SetCookie sets a cookie that no script can read, and no other site can post with.
func SetCookie(w http.ResponseWriter, r *http.Request, name, value string, life time.Duration) {
	http.SetCookie(w, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life.Seconds()), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		// The console serves plain HTTP, so only a proxy before it can tell.
		Secure: r.Header.Get("X-Forwarded-Proto") == "https",
	})
}
