gamec_folder(abi)
