// The document as it stands, with what forms now hold written into their attributes. Scripts and hidden fields are
// emptied, as they carry tokens, and so is any field for a password or a card, even while it shows its text.
(() => {
  const inert = document.implementation.createHTMLDocument('');
  const root = inert.importNode(document.documentElement, true);
  const fields = 'input, textarea, option';
  const copies = root.querySelectorAll(fields);
  document.querySelectorAll(fields).forEach((field, i) => {
    const copy = copies[i];
    const about = [field.type, field.name, field.id, field.getAttribute('autocomplete')].join(' ');
    if (field.localName === 'option') copy.toggleAttribute('selected', field.selected);
    else if (field.type === 'checkbox' || field.type === 'radio') copy.toggleAttribute('checked', field.checked);
    else if (field.type === 'hidden' || /passw|passphrase|pwd|one-time-code|\bcc-/i.test(about)) {
      copy.removeAttribute('value');
      copy.textContent = '';
    } else if (field.localName === 'textarea') copy.textContent = field.value;
    else copy.setAttribute('value', field.value);
  });
  root.querySelectorAll('script').forEach(script => { script.textContent = ''; });
  root.querySelectorAll('meta[name*=token i], meta[name*=csrf i]').forEach(meta => meta.removeAttribute('content'));
  return (document.doctype ? '<!doctype html>' : '') + root.outerHTML;
})()
