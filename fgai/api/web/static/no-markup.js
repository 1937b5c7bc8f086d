// Leaflet writes its captions as HTML. With this policy, whatever anything writes so stays text.

globalThis.trustedTypes?.createPolicy("default", { createHTML: text => text.replaceAll("<", "&lt;") });
