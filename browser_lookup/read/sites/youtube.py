"""A YouTube video: what it is, and its transcript in the language that is spoken."""

import re
from typing import Any

import anyio
from pydantic import AliasPath, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from browser_lookup.document.blocks import Blocks, paragraph
from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import LookupFailure, NothingToRead, ServiceError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.services import checked, parsed
from browser_lookup.read.document import Document, with_setbacks
from browser_lookup.read.formats.xml import xml_root
from browser_lookup.read.sites.sections import section
from browser_lookup.text.entities import unescape
from browser_lookup.text.sentences import ends_sentence

_API_KEY = re.compile(rb'"INNERTUBE_API_KEY":\s*"([\w-]+)"')
# The web client's caption URLs need a token that only YouTube's own scripts can make.
# Pinned versions go stale, so the second is asked when the first gives no transcript.
_CLIENTS = (
    {"clientName": "ANDROID", "clientVersion": "20.10.38"},
    {"clientName": "IOS", "clientVersion": "20.10.4", "deviceModel": "iPhone16,2"},
)
_TAG = re.compile(r"</?(?:b|i|u|font)\b[^<>]*>")
_SECONDS_A_PARAGRAPH = 60


class _Shape(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, defer_build=True)


class _Track(_Shape):
    base_url: str
    language_code: str
    kind: str = ""

    @property
    def is_automatic(self) -> bool:
        return self.kind == "asr"

    @property
    def language(self) -> str:
        return self.language_code.partition("-")[0]


class _Video(_Shape):
    title: str
    author: str = ""
    length_seconds: int = 0
    short_description: str = ""


class _Status(_Shape):
    status: str
    reason: str = ""


def _in_captions(*path: str | int, default: Any) -> Any:
    alias = AliasPath("captions", "playerCaptionsTracklistRenderer", *path)
    return Field(default, validation_alias=alias)


class _Player(_Shape):
    playability_status: _Status
    video_details: _Video | None = None
    tracks: list[_Track] = _in_captions("captionTracks", default=[])
    default_track: int = _in_captions("audioTracks", 0, "defaultCaptionTrackIndex", default=0)


class YouTubeRule:
    subject = "the video's transcript"
    pattern = re.compile(
        r"https?://(?:youtu\.be/|(?:www\.|m\.|music\.)?youtube(?:-nocookie)?\.com/"
        r"(?:watch/?\?(?:[^&]*&)*?v=|(?:shorts|live|embed|v)/))(?P<id>[\w-]{11})(?:[/?&].*)?"
    )

    def __init__(self, http: HttpClient) -> None:
        self._http = http

    async def read(self, match: re.Match[str]) -> Document:
        url = f"https://www.youtube.com/watch?v={match['id']}"
        # A consent form in place of the watch page has no key; the player is then asked without.
        key = _API_KEY.search((await self._http.get(url)).body)
        without_transcript, failures = [], []
        for client in _CLIENTS:
            try:
                player = await self._player(match["id"], key[1].decode() if key else "", client)
                document = await self._document(url, player)
            except LookupFailure as failure:
                failures.append(failure)
            else:
                if not document.is_provisional:
                    return document
                without_transcript.append(document)
        if without_transcript:
            return without_transcript[0]
        raise failures[0]

    async def _document(self, url: str, player: _Player) -> Document:
        video, status = player.video_details, player.playability_status
        if video is None:
            cause = f"YouTube says: {status.reason[:200] or status.status[:50]}"
            if status.status == "ERROR":
                raise NothingToRead(f"{cause}. Check the URL, or search for the video.", cause)
            raise ServiceError(cause, cause)

        facts = [("Length", _clock(video.length_seconds))] if video.length_seconds else []
        sections, notes = [], []
        try:
            track = _best_track(player)
            sections.append(section("Transcript", 2, await self._transcript(track)))
            origin = ", automatic" if track.is_automatic else ""
            facts.append(("Transcript", f"{track.language_code}{origin}"))
        except LookupFailure as error:
            notes.append(f"No transcript ({error.brief}), so what is said in the video is unknown.")
        if video.short_description.strip() or not sections:
            parts = re.split(r"\n\s*\n", video.short_description.strip() or "(None.)")
            sections.append(section("Description", 2, tuple(map(paragraph, parts))))
        metadata = Metadata(video.title, video.author, facts=tuple(facts))
        return with_setbacks(Document(url, Content(tuple(sections), metadata)), *notes)

    async def _player(self, video_id: str, key: str, client: dict[str, str]) -> _Player:
        response = await self._http.post(
            "https://www.youtube.com/youtubei/v1/player",
            params={"key": key} if key else None,
            json={"context": {"client": client}, "videoId": video_id},
        )
        return parsed(response, _Player.model_validate)

    async def _transcript(self, track: _Track) -> Blocks:
        response = checked(await self._http.get(track.base_url.replace("&fmt=srv3", "")))
        if transcript := await anyio.to_thread.run_sync(_paragraphs, response.body):
            return transcript
        raise ServiceError("YouTube sent no captions.", "YouTube withheld the captions")


def _best_track(player: _Player) -> _Track:
    """Captions that a person wrote in the spoken language; automatic ones show which that is."""
    if not player.tracks:
        reason = player.playability_status.reason[:200].rstrip(".")
        cause = f"YouTube says: {reason}" if reason else "the video has no captions"
        raise ServiceError(cause, cause)
    default = player.tracks[player.default_track % len(player.tracks)]
    spoken = [track.language for track in player.tracks if track.is_automatic] or [default.language]
    return min(
        player.tracks,
        key=lambda track: (track.language not in spoken, track.is_automatic, track != default),
    )


def _paragraphs(xml: bytes) -> Blocks:
    """One timestamp about every minute, where a sentence ends if one does."""
    root = xml_root(xml)
    paragraphs: list[list[str]] = []
    began = 0
    for cue in () if root is None else root.iter("text"):
        # The text is escaped twice: once as HTML, once as XML.
        words = " ".join(_TAG.sub("", unescape(cue.text or "")).split())
        if not words:
            continue
        seconds = cue.get("start", "").partition(".")[0]
        start = int(seconds) if seconds.isdecimal() and len(seconds) < 9 else began
        at_sentence_end = paragraphs and ends_sentence(paragraphs[-1][-1])
        if not paragraphs or start - began >= _SECONDS_A_PARAGRAPH + (0 if at_sentence_end else 15):
            began = start
            paragraphs.append([f"({_clock(start)})"])
        paragraphs[-1].append(words)
    return tuple(paragraph(" ".join(cues)) for cues in paragraphs)


def _clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"{hours}:{minutes:02}:{seconds % 60:02}" if hours else f"{minutes}:{seconds % 60:02}"
