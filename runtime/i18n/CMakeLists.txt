gamec_folder(i18n EMBEDDED)
