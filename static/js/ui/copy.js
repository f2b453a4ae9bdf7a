// Copies a link from the field that shows it.

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 * @param {string} [what]
 * @returns {Promise<string>} What to tell the player.
 */
export async function copyLink(field, what = "Link") {
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Plain http has no `navigator.clipboard`.
    field.focus();
    field.select();
    if (!document.execCommand("copy"))
      return `The ${what.toLowerCase()} is selected: copy it from there.`;
  }
  return `${what} copied.`;
}
