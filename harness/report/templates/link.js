// A browser sends nobody the part of a link after the #, so no proxy can log it.
"use strict";
if (location.hash) {
  const form = document.getElementById("link");
  form.elements.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  form.submit();
}
